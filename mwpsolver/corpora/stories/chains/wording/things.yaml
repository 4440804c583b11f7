# A group lists things of one category, and the words that fit them.
#   realm       two groups of different realms have no thing in common
#   attributes  sets of at least three that exclude each other, with ";" between the sets
#   transfers   pairs of verbs, for the giver and for the taker
#   mishap      what happens to some of them, after which the owner has fewer
#   traits      what is said of some of them, and changes no count
# `^verb` takes the story's tense, and `<verb` is always in the past.

traits:
  object: >-
    ^be [a bit|a little|slightly|much] [smaller|larger|bigger|heavier|lighter|older|newer],
    ^be [smaller|bigger|newer|older|nicer] than the [others|rest], ^be brand new, ^be quite old,
    ^be [very|rather|a little] [dusty|shiny|dirty|worn|plain|pretty], ^be second-hand,
    ^have [stickers|labels|price tags|scratches|spots|stripes|stars] on them, ^look alike,
    ^look [almost new|a bit odd|very nice|different from the rest], ^be the same [size|color|shape],
    were bought [on a Tuesday|last year|at a fair|on sale|online|long ago],
    were made in [China|Italy|Mexico|a small workshop], ^be from [Spain|Japan|a market|abroad],
    ^be [worth a lot|hard to find|of good quality|special|unusual|expensive|cheap],
    ^have [a name|a logo|a small mark] on them, ^need [cleaning|a wipe], ^be still wrapped
  food: >-
    ^be [a bit|a little|slightly|much] [smaller|larger|bigger|heavier|softer|darker],
    ^be [smaller|bigger|fresher|tastier] than the [others|rest], ^be [very|quite] [fresh|big|small],
    ^look [delicious|a bit odd|very nice|alike], ^smell [good|wonderful], ^be the same [size|shape],
    were bought [on a Tuesday|on sale|at the market|that morning], ^be wrapped in [paper|foil],
    ^have [stickers|labels] on them, ^be [organic|oddly shaped|from a local farm|cold|tiny|huge]
  living: >-
    ^be [a bit|a little|slightly|much] [smaller|larger|bigger|taller|younger|older],
    ^be [smaller|bigger|older|younger] than the [others|rest], ^look alike, ^be [very|quite] young,
    ^look [healthy|different from the rest], ^be the same size

packing: &goods
  realm: object
  attributes: red, blue, green, yellow, white, black
  gain: buy, get, find, receive
  lose: lose, sell, give away
  transfers: give/get, give/receive, give/get, give/receive, give/take, hand/get, sell/buy
  mishap: ^get lost, ^be given away, ^be sold, ^go missing
  traits: ^be [heavy|labeled|dented|made of plastic|rather large]

defaults:
  - &object
    <<: *goods
    attributes: >-
      red, blue, green, yellow, purple, black, white, pink, orange, gray;
      red, blue, green, yellow, brown; small, large, medium-sized
    containers: boxes, bags, packs, cases, crates, baskets, bins
    places: >-
      on the shelf, in the drawer, on the table, in the box, in the closet, on the desk,
      in the basket, in the cupboard, on the floor, in the bag
    transfers: >-
      give/get, give/receive, give/get, give/receive, give/get, give/receive, give/take, hand/get,
      hand/take, pass/get, sell/buy, sell/buy, lend/borrow, send/receive, bring/get
    lose: lose, sell, give away, donate, throw away, misplace
    mishap: >-
      ^get lost, ^be stolen, ^go missing, ^be given away, ^be sold, ^be thrown away,
      ^be damaged and ^be thrown out, ^be donated to charity, ^be returned to the store
  - &fragile
    <<: *object
    mishap: >-
      ^break and ^be thrown away, ^crack and ^have to be thrown out, ^get lost, ^be sold,
      ^be given away, ^go missing, ^be stolen
  - &food
    realm: food
    attributes: small, big, medium-sized; tiny, large, giant
    containers: boxes, bags, baskets, trays, packs, bowls
    places: >-
      on the table, in the basket, in the bowl, on the tray, in the fridge, on the counter,
      in the pantry, in the box, on the shelf
    gain: buy, get, receive
    lose: eat, eat, sell, give away, throw away
    transfers: >-
      give/get, give/receive, give/get, give/receive, give/take, hand/get, pass/take, sell/buy,
      bring/get
    mishap: >-
      ^go bad and ^be thrown away, ^be eaten, ^get eaten by the dog, ^be sold, ^be given away,
      ^fall in the mud and ^be thrown out, ^spoil and ^have to be thrown away
  - &living
    realm: living
    attributes: white, brown, black, gray, spotted; small, large, medium-sized
    gain: buy, get, adopt
    lose: sell, give away
    transfers: give/get, give/receive, sell/buy
    mishap: ^be sold, ^be given away, ^escape, ^go to a new home

goods:
  - &fruit
    <<: *food
    category: fruits, pieces of fruit
    nouns: >-
      apples, pears, plums, peaches, oranges, bananas, mangoes, lemons, limes, figs, cherries, grapes,
      apricots, kiwis, melons, watermelons, pineapples, strawberries, blueberries, papayas, coconuts
    attributes: small, large, medium-sized; red, green, yellow
    containers: baskets, bags, boxes, crates, bowls, buckets
    gain: pick, buy, get, gather, harvest
    traits: ^be [ripe|not ripe yet|very sweet|sour|juicy|a little bruised], ^have leaves on them
  - *fruit
  - <<: *food
    category: vegetables
    nouns: >-
      carrots, potatoes, tomatoes, onions, peppers, cucumbers, radishes, turnips, pumpkins, cabbages,
      beets, leeks, eggplants, yams
    containers: sacks, crates, baskets, bags, boxes
    gain: pick, buy, harvest, grow, get
    lose: sell, use up, eat, give away
    traits: ^be [muddy|crooked|washed|homegrown], ^have soil on them
  - <<: *food
    category: treats, baked goods
    nouns: >-
      cookies, muffins, cupcakes, donuts, brownies, pies, cakes, scones, pancakes, waffles, tarts,
      buns, biscuits, croissants, bagels
    attributes: chocolate, vanilla, lemon, cinnamon, cherry, plain; small, large, medium-sized
    containers: boxes, tins, trays, bags, packs
    gain: bake, make, buy, get
    traits: ^have [sprinkles|icing|nuts|sugar] on top, ^be [still warm|a little burnt|homemade]
  - <<: *food
    category: sweets, treats
    nouns: >-
      candies, lollipops, chocolates, gumballs, jelly beans, toffees, marshmallows, gumdrops,
      candy bars, caramels, mints
    attributes: red, green, yellow, pink, white; small, large, medium-sized
    containers: jars, bags, packets, boxes, tins
    gain: buy, get, win, receive
    traits: ^be [sticky|chewy|sugar-free], ^have [shiny|gold] wrappers
  - <<: *food
    category: snacks, food items
    nouns: >-
      sandwiches, eggs, crackers, pretzels, dumplings, tacos, sausages, rolls, pizzas, burgers,
      walnuts, peanuts, almonds, granola bars, samosas
    traits: ^be [salty|spicy|still warm|meant for lunch]
  - <<: *object
    category: school supplies, items
    nouns: >-
      pens, pencils, crayons, markers, erasers, rulers, notebooks, folders, paper clips, highlighters,
      staplers, envelopes, paintbrushes, binders, calculators, sharpeners, glue sticks
    traits: ^be [unused|for school|for art class], ^have [initials|glitter] on them
  - <<: *fragile
    category: toys
    nouns: >-
      marbles, balls, dolls, kites, puzzles, robots, toy cars, blocks, yo-yos, teddy bears, toy trains,
      puppets, whistles, balloons, spinning tops, action figures, frisbees, toy boats
    gain: buy, get, win, find, receive
    traits: ^glow in the dark, ^be [colorful|handmade|sparkly], were won at a fair
  - <<: *object
    category: things to read, items
    nouns: books, comics, magazines, novels, newspapers, storybooks, cookbooks, dictionaries
    attributes: French, Spanish, English, German; small, large, medium-sized
    containers: boxes, crates, bags, cartons
    traits: ^be about [animals|space|history|sports], ^have [pictures|torn covers], ^be [thick|signed]
  - <<: *object
    category: collectibles, items
    nouns: >-
      stamps, stickers, coins, postcards, baseball cards, badges, medals, trading cards, magnets,
      key rings, tickets, posters, photos, tokens, cards
    attributes: French, Canadian, Indian, Mexican, Japanese; small, large, medium-sized; red, blue, green
    containers: albums, envelopes, packs, boxes, folders
    gain: collect, buy, get, find, win
    traits: ^be [rare|faded|valuable], ^show [animals|ships|famous people]
  - <<: *fragile
    category: dishes, kitchen items
    nouns: plates, cups, mugs, glasses, saucers, teapots, jugs, platters, pots, pans, pitchers
    traits: ^have [flowers|gold rims|a pattern] on them, ^be [chipped|clean|hand-painted]
  - <<: *object
    category: pieces of furniture
    nouns: chairs, tables, desks, stools, benches, beds, sofas, cabinets, lamps, bookcases, couches
    attributes: wooden, metal, plastic; black, white, brown, gray, red
    containers: trucks, rooms, sheds, vans
    places: in the hall, in the office, in the garage, in the attic, in the shop, in the basement
    gain: buy, get, build, receive
    lose: sell, give away, donate, throw away
    traits: ^be [wobbly|antique|freshly painted|comfortable]
  - <<: *object
    category: items of clothing
    nouns: >-
      shirts, hats, scarves, socks, jackets, sweaters, dresses, caps, coats, skirts, belts, ties,
      gloves, T-shirts
    attributes: wool, cotton, silk; red, blue, green, black, white, gray
    containers: drawers, bags, suitcases, boxes
    traits: ^be [too big|too tight|wrinkled|warm|for winter], ^need washing
  - <<: *object
    category: pieces of hardware, items
    nouns: nails, screws, bolts, hammers, wrenches, hooks, hinges, washers, screwdrivers, keys, locks
    attributes: steel, brass, iron; long, short, medium-sized
    traits: ^be [rusty|bent|oily|heavy]
  - <<: *object
    category: craft supplies, items
    nouns: beads, buttons, ribbons, feathers, pins, sequins, straws, candles, bows, tiles, pom-poms
    containers: jars, bags, packets, tins, boxes
    lose: use up, lose, give away, sell
    traits: ^be [sparkly|glossy|tiny|for a project]
  - <<: *object
    category: pieces of jewelry
    nouns: rings, bracelets, necklaces, earrings, brooches, pendants, bangles, lockets
    attributes: gold, silver, copper, glass
    containers: boxes, pouches, cases
    traits: ^be [engraved|antique|handmade], ^sparkle in the light
  - <<: *fragile
    category: devices, gadgets
    nouns: >-
      phones, laptops, computers, cameras, watches, radios, tablets, clocks, printers, keyboards,
      flashlights, speakers, batteries
    containers: boxes, crates, cartons
    traits: ^be [charged|switched off|waterproof], ^come with a manual
  - <<: *object
    category: pieces of sports equipment, items
    nouns: >-
      footballs, basketballs, tennis balls, bats, rackets, helmets, skateboards, golf balls,
      jump ropes, baseballs, hoops
    traits: ^be [muddy|signed|scuffed|for practice]
  - <<: *object
    category: household items, items
    nouns: >-
      towels, pillows, blankets, bottles, spoons, forks, napkins, vases, brushes, sponges, umbrellas,
      mats, cushions, hangers, light bulbs
    traits: ^be [clean|spare|for guests|damp]
  - <<: *object
    category: treasures, objects
    nouns: shells, pebbles, rocks, acorns, pine cones, leaves, sticks, crystals, fossils, chestnuts
    attributes: white, gray, brown, black; small, large, medium-sized
    containers: buckets, jars, bags, boxes
    gain: find, collect, pick up, gather
    lose: lose, give away, throw away
    mishap: ^get lost, ^be given away, ^be thrown away, ^go missing
    traits: ^be [smooth|wet|sandy|speckled]
  - <<: *living
    category: flowers
    nouns: roses, tulips, daisies, lilies, sunflowers, orchids, daffodils, carnations, poppies, violets
    attributes: red, white, yellow, pink, purple
    containers: vases, baskets, buckets, pots
    places: in the vase, in the basket, on the table, in the bucket, on the cart, in the shop
    gain: pick, buy, get, receive
    mishap: ^wilt and ^be thrown away, ^be sold, ^be given away, ^dry up and ^be thrown out
    traits: ^smell [sweet|lovely], ^have long stems, ^be [in full bloom|still buds]
  - <<: *living
    category: animals
    nouns: >-
      rabbits, hens, ducks, goats, cows, pigs, horses, lambs, puppies, kittens, hamsters, turtles,
      parrots, geese, dogs, cats
    containers: barns, sheds, fields
    places: in the barn, in the yard, in the field, in the shed, in the garden, in the meadow
    traits: ^be [asleep|very friendly|noisy|shy|hungry], ^like to play

# These come and go by themselves. Their `gain`, `lose` and `transfers` take no object.
crowds:
  - &crowd
    <<: *living
    category: birds
    nouns: sparrows, pigeons, crows, robins, gulls, finches, doves, starlings, parrots, wrens
    containers: cages
    places: on the roof, in the tree, on the fence, on the lawn, on the wall, in the hedge, on the wire
    gain: land, arrive, settle
    lose: fly away from, leave
    transfers: fly/fly, move/move
    mishap: ^fly away, ^get scared and ^fly off, ^leave
    traits: ^be [singing|asleep|noisy|pecking at seeds]
  - <<: *crowd
    category: animals
    nouns: frogs, turtles, ducks, swans, otters, newts, geese, toads, beavers
    places: in the pond, in the lake, in the stream, on the bank, in the marsh, on the island
    gain: arrive, turn up
    lose: leave, go away from
    transfers: move/move, go/go
    mishap: ^go away, ^get scared and ^leave
    traits: ^be [resting|asleep|looking for food]
  - <<: *crowd
    category: people
    nouns: students, teachers, parents, tourists, nurses, farmers, singers, dancers, firefighters
    attributes: French, Canadian, Indian, Mexican, Kenyan
    places: >-
      in the hall, on the bus, in the library, in the park, on the train, in the cafe, in the gym,
      in the museum, on the boat
    gain: arrive, turn up
    lose: leave
    transfers: move/move, go/go, walk/walk
    mishap: ^go home, ^get tired and ^leave, ^have to leave
    traits: ^be [wearing hats|talking|sitting down|reading], ^wear glasses, ^have backpacks
