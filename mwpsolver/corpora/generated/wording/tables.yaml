# A table's first line names its columns. `items/item` also gives the singular.
sizes: |
  low; high
  2; 9
  2; 12
  2; 20
  3; 20
  4; 30
  5; 50
  8; 60
  11; 99
  11; 99
  20; 250

days: |
  when; later; last
  on Monday; on Tuesday; on Wednesday
  on Friday; on Saturday; on Sunday
  on Wednesday; on Thursday; on Friday
  in the morning; in the afternoon; in the evening
  on the first day; on the second day; on the third day
  in the first week; in the second week; in the third week
  in [March|April]; in [May|June]; in [July|August]
  before lunch; after lunch; after dinner

things: |
  items/item; boxes/box; gain; lose; sort; othersort
  marbles; [bags|jars]; [win|find|buy]; [lose|give away|drop]; [red|green]; [blue|yellow]
  stickers; [packs|envelopes|albums]; [buy|get|earn]; [use|give away]; [star|shiny]; [heart|animal]
  [apples|pears|plums]; [baskets|bags|crates]; [pick|buy]; [eat|sell|use]; [red|ripe]; green
  [oranges|peaches|mangoes|lemons]; [boxes|bags|bowls]; [pick|buy]; [use|sell|give away]; large; small
  [cookies|brownies]; [jars|tins|boxes]; [bake|make|buy]; [eat|sell|give away]; chocolate; [ginger|oatmeal]
  [cupcakes|muffins|donuts]; [boxes|trays]; [bake|buy]; [sell|give away]; [lemon|vanilla]; [banana|blueberry]
  [pencils|pens|markers]; [boxes|packs|cases]; [buy|get|find]; [lose|give away|break]; [black|red]; [blue|green]
  crayons; [boxes|packs]; [buy|get]; [lose|break]; [orange|pink]; [brown|yellow]
  [books|comics|magazines]; [boxes|piles|stacks]; [buy|get|receive]; [donate|sell|give away]; [old|history]; [new|science]
  [stamps|postcards]; [albums|envelopes]; [collect|buy|get]; [use|sell|send]; [French|Indian]; [Canadian|Mexican]
  [shells|seashells|rocks|pebbles]; [buckets|jars]; [find|collect|pick up]; [lose|give away]; [white|smooth]; [gray|spotted]
  [baseball cards|trading cards|game cards]; [packs|binders]; [buy|win|get]; [sell|lose|give away]; rare; common
  [candies|lollipops|jelly beans|chocolates]; [bags|packets|jars]; [buy|get|receive]; [eat|give away|hand out]; [cherry|orange]; [mint|lime]
  balloons; [packs|bunches|bags]; [buy|get]; [pop|lose|use]; [red|gold]; [green|silver]
  [beads|buttons]; [bags|tubs|jars]; [buy|find]; [use|lose]; [glass|round]; [wooden|square]
  [toy cars|robots|dolls|puzzles]; [boxes|bins]; [get|buy|receive]; [give away|sell|donate]; [big|new]; small
  eggs; [cartons|baskets|trays]; [collect|buy|gather]; [use|break|sell]; brown; white
  [roses|tulips|flowers|daisies]; [bunches|vases|bouquets]; [pick|buy|cut]; [sell|give away]; [red|pink]; [white|yellow]
  [coins|tokens|tickets]; [bags|rolls]; [win|get|find]; [spend|use|lose]; [gold|large]; silver
  [photos|pictures]; [albums|folders]; [take|print]; [throw away|give away]; family; vacation
  [tomatoes|carrots|potatoes|onions]; [sacks|baskets|crates]; [harvest|buy|grow]; [cook|sell|use]; big; small
  [blocks|bricks|tiles]; [boxes|stacks]; [get|buy]; [use|lose]; [red|plain]; [blue|patterned]
  [tennis balls|golf balls]; [tubes|buckets|bags]; [buy|find]; [lose|give away]; yellow; white
  [nails|screws|paper clips]; [boxes|packets]; [buy|find]; [use|drop]; long; short
  [bottle caps|badges|magnets|erasers]; [boxes|bags]; [find|collect|get]; [lose|give away]; [round|blue]; [square|green]
  [strawberries|cherries|grapes|nuts]; [bowls|baskets|cups]; [pick|buy]; [eat|use]; big; small
  [bottles of water|cans of soup|cartons of juice]; [cases|crates|packs]; [buy|get]; [use|donate|sell]; large; small
  [sheets of paper|notebooks|envelopes]; [packs|bundles]; [buy|get]; [use|hand out]; [white|plain]; [yellow|blue]

crowds: |
  items/item; place; arrive; depart; sort; othersort; others; low; high
  [birds|sparrows|crows]; [in a tree|on a fence|on a roof]; [land|arrive|fly in]; [fly away|fly off]; young; adult; squirrels; 2; 30
  [ducks|swans|geese]; [on a pond|on a lake]; [arrive|swim over|land]; [swim away|fly away]; white; gray; frogs; 2; 40
  [passengers|people]; on a [bus|tram]; [get on|climb aboard]; get off; seated; standing; empty seats; 3; 45
  passengers; on a [train|ferry|ship]; [get on|come aboard]; [get off|leave]; adult; child; suitcases; 20; 400
  [children|kids|students]; [on the playground|in the gym|in the pool|in the library]; [arrive|come|join them]; [go home|leave]; older; younger; benches; 3; 60
  cars; in a [parking lot|garage|car park]; [drive in|arrive|pull in]; [drive away|leave]; [red|black]; [white|silver]; bicycles; 5; 120
  [fish|tadpoles]; in a [stream|rock pool]; [swim in|arrive]; swim away; striped; spotted; snails; 3; 60
  [bees|butterflies|ladybugs]; in a [garden|meadow]; [fly in|arrive]; fly away; large; small; worms; 2; 50
  [cows|sheep|horses|goats]; in a [field|barn|pen]; [come in|wander in]; [wander off|run away]; black; white; hens; 3; 90
  [customers|guests|people]; in a [restaurant|cafe|hotel]; [come in|arrive]; leave; local; foreign; tables; 4; 80
  [fans|spectators|people]; [in a stadium|at a concert|at a festival]; [arrive|come in]; [leave|go home]; seated; standing; flags; 200; 9000
  visitors; [in a museum|at a zoo|at a fair]; [arrive|enter]; leave; adult; child; signs; 40; 900
  [members|players]; in a [club|league]; [join|sign up]; [leave|drop out]; junior; senior; trophies; 6; 90
  [residents|people]; in a [town|village]; [move in|arrive]; move away; young; old; streets; 300; 8000
  [frogs|turtles]; on a [log|riverbank]; [climb up|arrive]; [slip away|leave]; green; brown; beetles; 2; 15
  boats; in a [harbor|bay]; [sail in|arrive]; [sail away|leave]; fishing; sailing; gulls; 4; 70

businesses: |
  firm; items/item; make; boxes/box; sort; othersort; low; high
  bakery; [rolls|pies|cakes|bagels|loaves of bread]; [bake|make]; [boxes|trays]; large; small; 12; 300
  factory; [toys|chairs|bottles|light bulbs|phones]; [make|produce]; [crates|cartons]; standard; deluxe; 100; 5000
  farm; [eggs|melons|pumpkins|cabbages]; produce; [crates|boxes]; large; small; 30; 900
  [bookstore|publisher]; [books|calendars|maps]; [order|receive]; [boxes|cartons]; new; used; 20; 800
  [store|supermarket]; [shirts|cans of beans|batteries|towels]; [order|receive]; [boxes|packs]; cheap; expensive; 15; 600
  [cafe|canteen|restaurant]; [sandwiches|burgers|salads|pancakes]; [make|prepare]; [trays|boxes]; cheese; chicken; 10; 200
  [nursery|garden center]; [plants|seedlings|rose bushes]; grow; [trays|crates]; tall; short; 20; 500
  [florist|market stall]; [lilies|sunflowers|roses]; [order|receive]; [bunches|buckets]; yellow; orange; 10; 200
  [workshop|company]; [bicycles|tables|kites|candles]; [make|produce]; containers; red; blue; 20; 1500
  pet store; [goldfish|hamsters|parrots]; [get|receive]; crates; young; adult; 5; 60

deeds: |
  act; items/item; others; low; high
  read; pages; poems; 5; 120
  read; [books|stories]; letters; 2; 20
  [run|walk|jog|hike]; [miles|kilometers]; errands; 2; 18
  [swim|run]; laps; races; 3; 40
  score; points; penalties; 4; 95
  score; goals; tries; 2; 14
  [solve|finish]; [problems|puzzles]; essays; 3; 45
  [pick|sell]; [apples|peaches|melons]; carrots; 6; 150
  sell; [tickets|magazines|cups of lemonade|boxes of cookies]; badges; 5; 200
  [collect|recycle]; [cans|bottles]; newspapers; 8; 300
  [plant|water]; [trees|seeds|bulbs]; hedges; 4; 80
  do; [push-ups|sit-ups|jumping jacks]; cartwheels; 8; 90
  [write|send]; [letters|emails|invitations]; poems; 3; 40
  [catch|see]; [fish|crabs|butterflies]; snails; 2; 30
  [bake|decorate]; [cakes|pies|cookies]; buns; 3; 60
  [make|fold]; [paper planes|bracelets|cards]; masks; 3; 40
  deliver; [newspapers|parcels|pizzas]; cakes; 6; 120
  wash; [cars|windows|plates]; towels; 3; 30
  [drive|travel|cycle]; [miles|kilometers]; hours by train; 12; 400
  [climb|count]; steps; ladders; 30; 900
  [watch|download]; [videos|episodes|movies]; concerts; 2; 25

holders: |
  items/item; groups/group; inside; least; most
  [chairs|seats|desks]; rows; in; 4; 25
  [books|jars|toys]; shelves; on; 5; 40
  [students|children]; [classes|groups|teams]; in; 4; 32
  players; teams; on; 4; 15
  [guests|people]; tables; at; 4; 12
  [passengers|tourists]; [buses|boats|vans]; in; 6; 55
  [trees|cabbages|plants]; rows; in; 4; 30
  [fish|goldfish]; [tanks|bowls]; in; 3; 24
  [photos|stamps|stickers]; pages; on; 3; 20
  [cookies|sandwiches|cakes]; [plates|trays]; on; 3; 18
  [rooms|windows|apartments]; floors; on; 4; 24
  [eggs|chicks]; nests; in; 2; 7
  [flowers|roses]; [vases|bunches]; in; 3; 15
  [rabbits|birds|hamsters]; cages; in; 2; 9
  [beads|pearls]; necklaces; on; 8; 45
  slices; [pizzas|cakes]; in; 4; 12
  [bottles|cans|melons]; [crates|boxes]; in; 6; 48
  pages; [chapters|booklets]; in; 8; 40
  [campers|scouts]; [tents|cabins]; in; 3; 10
  petals; flowers; on; 4; 12
  [apples|lemons|coconuts]; trees; on; 8; 90
  songs; [albums|playlists]; on; 8; 20

measures: |
  stuff; units/unit; vessel; use; pieces/piece; add
  [water|lemonade|juice]; [liters|gallons]; [tank|barrel|cooler]; [use|pour out]; [jugs|bottles]; [add|pour in]
  [milk|cream]; [liters|cups|pints|quarts]; [can|churn|fridge]; [use|sell]; [bottles|jugs]; [buy|get]
  [flour|sugar|rice]; [kilograms|pounds|cups|kg]; [sack|bin]; use; [bags|jars]; [buy|add]
  [ribbon|string|wire|rope]; [meters|feet|yards|inches|cm]; [box|drawer]; [use|cut off]; [pieces|rolls]; [buy|find]
  [fabric|cloth]; [meters|yards]; chest; [use|sell]; [pieces|rolls]; buy
  [paint|oil]; [liters|gallons]; drum; [use|spill]; [cans|tins]; [buy|add]
  [sand|soil|gravel]; [kilograms|pounds|kg]; [cart|trailer]; [use|unload]; [bags|buckets]; [add|buy]
  [cheese|butter|chocolate|coffee]; [ounces|pounds|kilograms]; [pantry|box]; [use|sell]; [packets|portions]; buy
  [gasoline|fuel]; [liters|gallons]; tank; [use|burn]; cans; [add|buy]
  [dog food|birdseed]; [pounds|kilograms|cups]; tub; use; [bags|bowls]; buy

goods: |
  items/item; cheap; dear
  [pens|pencils|erasers|rulers]; 1; 4
  [notebooks|folders|magazines]; 2; 8
  [books|puzzles|board games]; 5; 25
  [shirts|hats|scarves|belts]; 6; 30
  [jackets|sweaters|dresses|coats]; 20; 90
  [sandwiches|burgers|salads|pizzas]; 3; 12
  [muffins|donuts|ice creams|smoothies]; 1; 6
  [movie tickets|bus passes|concert tickets]; 5; 35
  [kites|dolls|toy trucks|teddy bears]; 4; 20
  [basketballs|helmets|rackets]; 9; 45
  [melons|pineapples|bags of apples]; 2; 7
  [plants|candles|mugs|picture frames]; 3; 15
  [video games|backpacks|watches]; 15; 60
  [lamps|chairs|rugs]; 18; 95
  [bottles of juice|boxes of cereal|jars of honey]; 2; 9

traits: |
  one; other; units; much; more; less; noun; low; high
  [oak|pine] tree; [birch|maple] tree; [feet|meters]; tall; taller; shorter; height; 4; 40
  [tower|office block]; [church|hotel]; [feet|meters|m]; [tall|high]; taller; shorter; height; 15; 300
  [red|green] [ribbon|rope]; [blue|white] [ribbon|rope]; [cm|inches|centimeters]; long; longer; shorter; length; 6; 95
  [snake|crocodile]; [lizard|eel]; [inches|cm]; long; longer; shorter; length; 10; 90
  [old|stone] bridge; [new|steel] bridge; [meters|yards|feet]; long; longer; shorter; length; 20; 600
  [dog|goat]; [sheep|pig]; [kg|pounds|kilograms]; heavy; heavier; lighter; weight; 8; 70
  [suitcase|crate]; [trunk|parcel]; [kg|pounds]; heavy; heavier; lighter; [weight|mass]; 3; 35
  [lake|well]; [river|cave]; [feet|meters]; deep; deeper; shallower; depth; 4; 80
  [forest|coast] trail; [mountain|valley] trail; [miles|km|kilometers]; long; longer; shorter; length; 3; 45
  [movie|play]; [concert|match]; minutes; long; longer; shorter; length; 25; 130
  [table|desk]; [window|door]; [inches|cm]; wide; wider; narrower; width; 20; 120
  [castle|library]; [school|mill]; years; old; older; newer; age; 12; 300

movers: |
  mover; go; far/onefar; spans/span; speedunit; slow; fast
  [car|truck|bus|van]; [travel|go|cover]; miles; hours; [miles per hour|mph|miles an hour]; 25; 70
  [car|train|coach|motorbike]; [travel|cover]; [kilometers|km]; hours; [km per hour|km/h|kilometers per hour]; 40; 120
  [cyclist|rider]; [ride|cover]; [kilometers|km]; hours; [km per hour|km/h]; 8; 28
  [plane|jet]; fly; miles; hours; miles per hour; 300; 600
  [boat|ship|ferry]; [sail|travel]; miles; hours; miles per hour; 6; 30
  [hiker|walker]; [walk|cover]; kilometers; hours; kilometers per hour; 3; 6
  [runner|horse|dog]; run; meters; seconds; meters per second; 3; 12
  [snail|ant|caterpillar]; [crawl|move]; centimeters; minutes; centimeters per minute; 3; 30
  [swimmer|turtle]; swim; meters; minutes; meters per minute; 15; 60

workers: |
  worker; act; items/item; spans/span; slow; fast
  [machine|robot]; [make|pack|fill]; [bottles|boxes|cans]; [minutes|hours]; 6; 90
  [printer|copier]; print; [pages|posters]; minutes; 5; 45
  [typist|secretary]; type; words; minutes; 25; 80
  [tap|pump|hose]; [pour|deliver]; [liters|gallons]; minutes; 3; 25
  [baker|chef]; [make|bake]; [pies|pizzas|rolls]; hours; 4; 40
  [factory|workshop]; [build|produce]; [cars|tables|bikes]; [days|weeks]; 8; 250
  [horse|cow|panda]; eat; [pounds of food|kilograms of food]; days; 5; 30
  [wheel|fan]; make; turns; [seconds|minutes]; 4; 60
  [plant|vine]; grow; [centimeters|inches]; [weeks|months]; 2; 9
  [family|cafe]; [use|buy]; [eggs|liters of milk]; [weeks|days]; 3; 24
  [painter|carpenter]; [finish|repair]; [doors|chairs]; days; 2; 12
  [barber|dentist|vet]; see; [people|visitors]; days; 6; 25

conversions: |
  bigs/big; smalls/small; factor; subject; suffix
  meters; centimeters; 100; [rope|table|plank|path] ~be; long
  m; cm; 100; [ribbon|wall|pipe] ~be; long
  kilometers; meters; 1000; [race|road|trail] ~be; long
  km; m; 1000; [track|tunnel|route] ~be; long
  centimeters; millimeters; 10; [pencil|leaf|nail] ~be; long
  kilograms; grams; 1000; [parcel|melon|bag of rice|puppy] ~weigh; []
  kg; g; 1000; [box|pumpkin|sack] ~weigh; []
  liters; milliliters; 1000; [jug|bucket|pot] ~hold; []
  liters; ml; 1000; [bottle|kettle|tank] ~hold; []
  feet; inches; 12; [board|shelf|snake|fence] ~be; long
  feet; inches; 12; [tree|ladder|statue] ~be; tall
  yards; feet; 3; [garden|hose|rug] ~be; long
  pounds; ounces; 16; [baby|cat|ham] ~weigh; []
  gallons; quarts; 4; [tank|cooler|tub] ~hold; []
  quarts; pints; 2; [pot|pitcher] ~hold; []
  pints; cups; 2; [jug|bowl] ~hold; []

periods: |
  bigs/big; smalls/small; factor; subject; suffix
  hours; minutes; 60; [movie|flight|concert|game] ~last; []
  hours; minutes; 60; [journey|hike|test|repair] ~take; []
  hours; minutes; 60; [show|meeting|party] ~be; long
  minutes; seconds; 60; [song|race|video] ~last; []
  days; hours; 24; [voyage|storm|festival] ~last; []
  weeks; days; 7; [vacation|camp|course] ~last; []
  weeks; days; 7; [puppy|kitten|lamb] ~be; old
  years; months; 12; [project|contract] ~last; []
  years; months; 12; [child|dog] ~be; old

counted: |
  bigs/big; smalls; factor
  [dogs|cats|horses|cows|sheep|pigs]; legs; 4
  [chairs|tables]; legs; 4
  spiders; legs; 8
  [ants|beetles|insects]; legs; 6
  [chickens|ducks|hens|ostriches]; legs; 2
  [rabbits|elephants]; ears; 2
  cars; wheels; 4
  [bicycles|motorbikes]; wheels; 2
  tricycles; wheels; 3
  triangles; [sides|corners]; 3
  [squares|rectangles]; [sides|corners]; 4
  pentagons; sides; 5
  hexagons; sides; 6
  octagons; sides; 8
  [hands|gloves]; fingers; 5
  pairs of socks; socks; 2
  pairs of shoes; shoes; 2
  [birds|owls]; wings; 2

coins: |
  coins/coin; worth
  quarters; 25
  dimes; 10
  nickels; 5

animals: |
  quads; bipeds; features; spot
  [cows|pigs|sheep|goats|horses]; [chickens|ducks|geese|hens]; legs; [on a farm|in a barn|in a field]
  [dogs|cats]; [children|people|birds]; legs; [in a park|in a yard]
  cars; [bicycles|motorbikes]; wheels; [in a garage|on a street]

plots: |
  shape; units/unit
  rectangle; [cm|inches|meters|centimeters|feet|m]
  rectangle; [cm|mm|inches|units]
  [garden|field|playground|lawn|yard]; [meters|feet|yards|m]
  [room|floor|patio|pool|stage]; [meters|feet]
  [rug|table top|window|banner]; [feet|inches]
  [photo|poster|card|tile|picture]; [cm|inches|centimeters]

polygons: |
  polygon; sides
  equilateral triangle; 3
  square; 4
  regular pentagon; 5
  regular hexagon; 6
  regular octagon; 8

populations: |
  items/item; place; trait; opposite
  [students|children]; in a [year group|school|club]; ^be girls; ^be boys
  students; in a [grade|school]; ^wear glasses; ^do not wear glasses
  [students|children]; in a [grade|school]; ^take the bus; ^do not take the bus
  [people|families]; in a [survey|village]; ^have a pet; ^have no pet
  [students|children]; on a trip; ^be boys; ^be girls
  [apples|peaches|tomatoes]; in a [basket|crate]; ^be ripe; ^be not ripe
  [marbles|beads|balls|counters]; in a [bag|jar]; ^be [red|blue|green]; ^be another color
  seats; in a [theater|hall|plane]; ^be [taken|occupied]; ^be empty
  books; [on a shelf|in a library]; ^be fiction; ^be non-fiction
  [people|guests]; at a [party|fair|show]; ^be adults; ^be children
  cars; in a [garage|parking lot]; ^be electric; ^be not electric
  [light bulbs|plates|eggs]; in a [box|shipment]; ^be broken; ^be not broken
  [flowers|plants]; in a garden; ^be [roses|tulips]; ^be other kinds
  [workers|employees]; in a [company|office]; ^be women; ^be men
  animals; [at a shelter|in a pet show]; ^be dogs; ^be not dogs

pairs: |
  firsts; seconds; wholes; place
  boys; girls; [children|students]; [in a school|in a choir|at a camp|on a bus]
  men; women; people; [at a meeting|in a hall|on a train]
  adults; children; people; [at a show|at a picnic|in a pool]
  cats; dogs; [animals|pets]; [at a shelter|in a pet store]
  [cows|horses]; [sheep|goats]; animals; [on a farm|in a field]
  [apples|pears]; [oranges|bananas]; [pieces of fruit|fruits]; [in a basket|in a crate]
  [roses|daisies]; [tulips|lilies]; flowers; [in a garden|in a shop window]
  red balls; blue balls; balls; in a [box|bag]
  cars; [trucks|vans|buses]; vehicles; [in a parking lot|on a ferry]
  [oaks|maples]; [pines|birches]; trees; in a [park|wood]
  [ducks|swans]; geese; birds; on a lake
  novels; [cookbooks|atlases]; books; [on a shelf|in a library]
  [violins|flutes]; [drums|trumpets]; instruments; in a music room

pastimes: |
  doing; act
  reading; read
  playing the piano; play the piano
  [on homework|studying]; study
  [exercising|at the gym]; exercise
  watching TV; watch TV
  [swimming|in the pool]; swim
  [gardening|in the garden]; work in the garden
  playing soccer; play soccer

wholes: |
  whole; act
  [pizza|pie|cake|chocolate bar|melon]; eat
  [fence|wall|room]; paint
  [book|report]; read
  [lawn|field]; mow
  [puzzle|project|job]; finish
  [bottle of juice|jug of milk]; drink

rides: |
  rides/ride; riders
  [buses|coaches|minibuses]; [students|children|passengers]
  [vans|cars|taxis]; [people|players]
  [boats|rafts|cable cars]; [tourists|people]
  [tables|benches]; [guests|people]
  [tents|cabins|rooms]; [campers|scouts]

recipes: |
  amounts; dishes
  [cups of flour|cups of sugar]; [muffins|cookies|pancakes]
  eggs; [waffles|cupcakes|pancakes]
  [lemons|oranges]; glasses of juice
  [spoons of cocoa|ounces of butter]; [brownies|cookies]
  [apples|bananas]; [tarts|smoothies]

jobs: |
  tasks/task; working
  hours; [babysitting|at a cafe|of work|walking dogs]
  hours; [in a shop|tutoring|painting fences]
  lawns; mowed
  days; [delivering papers|at the market]
  [lessons|shifts|deliveries]; []

wares: |
  items/item
  [coats|dresses|suits|sweaters]
  [bikes|scooters|skateboards|tents]
  [phones|cameras|watches|radios]
  [lamps|desks|chairs|rugs]
  [backpacks|suitcases|handbags]
  [guitars|games|toy trains]
  pairs of [shoes|boots|jeans]
