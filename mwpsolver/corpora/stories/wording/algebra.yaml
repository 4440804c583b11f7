# The wording of the algebra stories.
#
# Markup
#   [this|that]            one of the options
#   {name}                 a word of the scene's `cast`, or else a number; {name1} is a singular
#   {P} {Q} {he} {his}     two people, and the pronouns of the first
#   @phrase, @phrase.arg   an entry of `phrases`, with arg in the place of its _
#   (key: first / later)   one text where the key first occurs in the problem, and another later
#   ~be ^be                a verb with a singular or plural subject, in the story's tense
#   X, Y                   the unknowns a and b, in either order; {X} is its noun, Xp its price
#   formula: text          a statement with its equation, or a question with what it asks
#
# A scene
#   weight, past           how often it is drawn, and how often it is told in the past tense
#   form                   two unknowns (the default), one unknown, puzzle or consecutive
#   cast                   tables, of which one row each is drawn; a column `let` adds to `let`
#   let, require           the ranges and forms of its numbers, and inequalities between them.
#                          A number without a range follows from the others, and one with a single
#                          value is a constant unless the text states it.
#   open                   first statements, with - for none
#   facts                  lines such as `A B & C D`: one relation from each side of the &
#   in_order               whether the relations are told in the order of that line
#   american, signs        whether it needs American money, and signs such as $ and %
#   given                  statements of the numbers that the relations need
#   aside                  statements that the answer does not need
#   ask                    questions; with two unknowns, those besides the phrase `ask`

let: >-
  a 3..60, b 3..60, t, v, d, e 2..15, k 2..5 as times, h 0.25..0.75 by 0.25 as part,
  u 2..9, w 2..9, g 2..20, z 2..30
require: ["2>gcd(u,w)"]

phrases: |
  and: [and|, and]
  if: [if|if|if|if|given that]
  find: [what ~be|what ~be|what ~be|find|find|determine|calculate|work out]
  the: (_: a {_} / the {_})
  who: (who: {P} / [{he}|{P}])
  all: [in all|altogether|in total]
  maybe_all: [||in all|altogether|in total]
  unit: {_}
  np: the number of {_}
  it: {_}
  short: [less|fewer]

# How two unknowns compare, in the phrases that each scene defines.
relations:
  difference: |
    X=Y+d: @is.X @unit.d @more.X than @it.Y
    X=Y+d: @is.X @unit.d @more.X than @it.Y
    X=Y+d: @is.X @unit.d @more.X than @it.Y
    X=Y-d: @is.X @unit.d @less.X than @it.Y
    X=Y-d: @is.X @unit.d @less.X than @it.Y
    X=Y+d: @np.X [~exceed @np.Y by @unit.d|~be @unit.d [more|greater] than @np.Y]
  multiple: |
    X=k*Y: @is.X {k} @as.X as @it.Y
    X=k*Y: @is.X {k} @as.X as @it.Y
    X=k*Y: @is.X {k} @as.X as @it.Y
    X=k*Y: @is.X {k} @as.X as @it.Y
    X=k*Y: @np.X ~be {k} @np.Y
    X=h*Y: [@is.X {h} @as.X as @it.Y|@np.X ~be {h} of @np.Y]
  offset: |
    X=k*Y+e: @np.X ~be @unit.e more than {k} @np.Y
    X=k*Y-e: @np.X ~be @unit.e less than {k} @np.Y
    X=k*Y+e: @is.X @unit.e more than {k} @as.X as @it.Y
    X=k*Y-e: @is.X @unit.e @short than {k} @as.X as @it.Y
  plain_offset: |
    X=k*Y+e: @np.X ~be @unit.e more than {k} @np.Y
    X=k*Y-e: @np.X ~be @unit.e less than {k} @np.Y
    X=k*Y+e: @np.X [~be @unit.e more than {k} @np.Y|~exceed {k} @np.Y by @unit.e|~be {k} @np.Y, plus @unit.e]
    X=k*Y-e: @np.X ~be @unit.e [less than|less than|short of] {k} @np.Y
  ratio: |
    X/Y=u/w: the ratio of @np.X to @np.Y ~be {u}[:| to ]{w}
  count_ratio: |
    X/Y=u/w: the ratio of {X} to {Y} ~be {u}[:| to ]{w}
    X/Y=u/w: [there ^be {u} {X} for every {w} {Y}|for every {w} {Y} there ^be {u} {X}]

scenes:
  owners:
    weight: 8
    past: 0.5
    cast:
      - |
        items; have; let
        [marbles|stickers|stamps|baseball cards|books|shells|coins|pencils|toy cars|beads|comics]; have; z 7..14
        [apples|strawberries|plums|flowers|tomatoes]; pick; z 7..14
        [points|goals|runs]; score; a 3..40, b 3..40, z 7..14
        [pages|books|chapters]; read; a 4..90, b 4..90, z 7..14
        [raffle tickets|boxes of cookies|candles|magazines|calendars]; sell; z 7..14
        [cans|bottles|acorns|autographs|signatures]; collect; a 8..150, b 8..150, z 7..14
        [miles|laps|kilometers]; [run|walk|cycle]; a 2..30, b 2..30, z 7..14
        [hours|shifts]; work; a 4..45, b 4..45, z 14..19
        [cookies|muffins|rolls]; bake; z 7..14
        [votes|messages|cards]; receive; a 10..200, b 10..200, z 7..14
      - &people |
        a; b; a1; b1
        {P}; {Q}; {P}; {Q}
    phrases: |
      is: {_} ~{have}
      more: more {items}
      less: fewer {items}
      as: as many {items}
      it: {_}[||| ~do]
      np: the number of {items} [that |]{_} ~{have}
      ask: [how many {items} ~do {_} {have}|how many {items} ~do {_} {have}|how many ~do {_} {have}|@find @np._]
    open: |
      -
      -
      -
      {X} and {Y} ^be [friends|cousins|classmates|neighbors]
    facts: |
      sum & difference multiple offset
      sum & difference multiple offset ratio
      sum & difference multiple offset
      difference & multiple
    relations:
      sum: |
        a+b=t: {X} and {Y} ^{have} {t} {items} [@all|between them|together]
        a+b=t: [together|between them|altogether|in total][,|] (both: {X} and {Y} / they) ^{have} {t} {items}
        a+b=t: {X} and {Y} ^{have} a [combined |]total of {t} {items}
    aside: |
      {X} ~be {z} years old
    ask: |
      a+b: how many {items} ^do they {have} [@all|together]
      X-Y: how many more {items} ~do {X} {have} than {Y}

  swaps:
    weight: 1
    cast:
      - |
        items
        [marbles|stickers|cards|candies|pencils|tokens]
      - *people
    phrases: |
      is: {_} has
      more: more {items}
      less: fewer {items}
      as: as many {items}
      np: the number of {items} {_} has
      ask: how many {items} does {_} have [now|to begin with|at first]
    open: "-"
    facts: gift & sum multiple
    relations:
      gift: |
        X-g=Y+g: if {X} gives {Y} {g} {items}, [they will have the same number|both will have equally many]
        X-g=Y+g: {X} and {Y} would have the same number of {items} if {X} gave {g} to {Y}
      sum: |
        a+b=t: {X} and {Y} have {t} {items} [@all|between them]

  money:
    weight: 4
    past: 0.6
    let: a 5..150, b 5..150, t as money, d as money, e 2..25 as money
    cast:
      - |
        have
        [have|save|earn|spend|raise|donate|pay]
      - *people
    phrases: |
      is: {_} ~{have}
      more: more
      less: less
      short: less
      as: as much[| money]
      np: [the amount|the amount that|what] {_} ~{have}
      ask: how much [money |]~do {_} {have}
    open: "-"
    facts: |
      sum & difference multiple offset
      sum & difference multiple offset
      difference & multiple
    relations:
      sum: |
        a+b=t: {X} and {Y} ^{have} [{t} @all|{t} between them|a total of {t}]
        a+b=t: together[,|] {X} and {Y} ^{have} {t}

  shares:
    weight: 2
    past: 0.5
    let: a 10..300 by 5, b 10..300 by 5, t as money, d as money, e 5..50 by 5 as money
    cast: [*people]
    phrases: |
      is: {_} ~[get|receive]
      more: more
      less: less
      short: less
      as: as much
      np: {_}'s share
      ask: [how much [money |]~do {_} [get|receive]|@find {_}'s share]
    open: "-"
    facts: sum & difference multiple offset ratio ratio
    relations:
      sum: |
        a+b=t: {X} and {Y} ^[share|divide|split] [{t}|a prize of {t}|a profit of {t}|{t} between them]
        a+b=t: a [sum|reward|bonus] of {t} ~be [shared|divided|split] between {X} and {Y}

  kinds:
    weight: 7
    past: 0.4
    cast:
      - |
        a; b; items; place; at; let
        boys; girls; [students|children]; [class|club|choir|school band]; in; a 5..30, b 5..30
        men; women; people; [meeting|concert|conference|wedding]; at; a 12..180, b 12..180
        adults; children; people; [picnic|party|fair|pool]; at; a 8..120, b 8..120
        cats; dogs; [animals|pets]; [shelter|pet show]; at; z 2..9
        [cows|goats]; [sheep|horses]; animals; [farm|ranch]; on; a 6..140, b 6..140
        [red|green] marbles; [blue|white] marbles; marbles; [bag|jar|box]; in; z 2..9
        [apple|cherry] trees; [pear|peach] trees; trees; orchard; in; a 10..150, b 10..150
        [roses|lilies]; [tulips|daisies]; flowers; [garden|bouquet|shop window]; in; z 2..9
        cars; [trucks|vans]; vehicles; [parking lot|garage]; in; z 2..9
        [novels|paperbacks]; [biographies|hardbacks]; books; [bookcase|classroom library]; in; z 2..9
        [goldfish|angelfish]; guppies; fish; [tank|aquarium]; in; z 2..9
    phrases: |
      is: (place: {at} a {place} there / there) ^be
      more: more {_}
      less: fewer {_}
      as: as many {_}
      ask: [how many {_} ^be [there|there|{at} @the.place]|how many of the {items} ^be {_}|@find @np._]
    open: |
      @the.place ~have [only |]{X} and {Y}
      the {items} {at} @the.place ^be [all |]either {X} or {Y}
      -
    facts: |
      sum & difference multiple offset count_ratio
      sum & difference multiple offset count_ratio
      difference & multiple count_ratio
    relations:
      sum: |
        a+b=t: there ^be [a total of |]{t} [{X} and {Y}|{items}, {X} and {Y},] {at} @the.place
        a+b=t: @the.place ~have {t} {X} and {Y} @all
        a+b=t: {P} ~count {t} {X} and {Y} @all {at} @the.place
    ask: |
      a+b: how many {items} ^be there @all
      X-Y: how many more {X} than {Y} ^be there

  measures:
    weight: 3
    cast:
      - |
        a; b; units; much; more; less; size; verb; let
        the [red|blue] ribbon; the [white|green] ribbon; [inches|cm]; long; longer; shorter; length; be; z 2..9
        the [oak|maple]; the [pine|birch]; [feet|meters]; tall; taller; shorter; height; be; a 4..45, b 4..45
        the suitcase; the [backpack|box]; [pounds|kg]; heavy; heavier; lighter; weight; be; a 3..40, b 3..40
        {P}'s dog; {Q}'s dog; [pounds|kilograms]; heavy; heavier; lighter; weight; be; z 2..9
        the [lake|river] trail; the [forest|ridge] trail; [miles|km]; long; longer; shorter; length; be; a 2..30, b 2..30
        the new bridge; the old bridge; [meters|yards]; long; longer; shorter; length; be; a 50..900 by 10, b 50..900 by 10, e 10..90 by 10
    phrases: |
      unit: {_} {units}
      is: {_} is
      more: {more}
      less: {less}
      as: as {much}
      np: the {size} of {_}
      ask: [how {much} is {_}|@find @np._]
    open: "-"
    facts: |
      sum & difference multiple plain_offset
      sum & difference multiple plain_offset ratio
      difference & multiple
    relations:
      sum: |
        a+b=t: the [total|combined] {size} of {X} and {Y} is @unit.t
        a+b=t: {X} and {Y} have a [total|combined] {size} of @unit.t

  pieces:
    weight: 2
    require: [a>b]
    cast:
      - |
        a; b; thing; units
        [longer|larger]; shorter; [rope|board|wire|pipe|ribbon|plank|cable]; [feet|inches|cm|meters]
    let: t 8..200
    phrases: |
      unit: {_} {units}
      is: the {_} piece is
      more: longer
      less: shorter
      as: as long
      it: the {_} [piece|piece|one]
      np: the length of the {_} piece
      ask: [how long is the {_} piece|@find @np._]
    open: |
      [a {thing} is cut|{P} cuts a {thing}] [into two pieces|in two]
    facts: sum & difference multiple plain_offset
    relations:
      sum: |
        a+b=t: [the {thing} was @unit.t long|the whole {thing} measured @unit.t|the pieces total @unit.t]

  cut:
    weight: 2
    require: [a>b]
    cast:
      - |
        a; b; thing; units
        longer; shorter; [rope|board|wire|pipe|ribbon|plank|string]; [feet|inches|cm|meters]
    phrases: |
      cut: [a {thing} {t} {units} long is cut|{P} cuts a {thing} that is {t} {units} long|{t} {units} of {thing} is cut] into two pieces[. One| so that one|, one of which]
      ask: [how long is the {_} piece|@find the length of the {_} piece]
    open: "-"
    facts: both
    relations:
      both: |
        a+b=t;a=b+d: @cut is {d} {units} longer than the other
        a+b=t;b=a-d: @cut is {d} {units} shorter than the other
        a+b=t;a=k*b: @cut is {k} [as long as|the length of] the other
        a+b=t;a=k*b+e: @cut is {e} {units} more than {k} the length of the other
        a+b=t;a=k*b-e: @cut is {e} {units} less than {k} the length of the other

  prices:
    weight: 3
    past: 0.4
    let: t as money, d as money, e 2..12 as money, v as money, m 2..6, n 2..6
    require: [a>b]
    cast:
      - |
        a; b; let
        [bats|rackets|gloves]; [balls|caps]; a 10..80, b 3..25
        [jackets|coats|sweaters]; [shirts|hats|belts]; a 25..140, b 8..45
        [tables|desks|sofas]; [chairs|lamps|stools]; a 80..600 by 5, b 20..150 by 5, e 5..60 by 5 as money
        [books|calculators|binders]; [pens|rulers|bookmarks]; a 4..25 by 0.5, b 1..6 by 0.5
        [pizzas|burgers|sandwiches]; [drinks|salads|milkshakes]; a 5..18 by 0.25, b 2..7 by 0.25
        [bicycles|scooters|skateboards]; [helmets|locks]; a 60..300, b 12..60
    phrases: |
      is: a {_1} ~cost
      more: more
      less: less
      short: less
      as: as much
      it: a {_1}
      np: the [price|cost] of a {_1}
      ask: [how much ~do [a|one] {_1} cost|what ~do a {_1} cost|@find @np._]
    open: |
      -
      -
      {P} ~go shopping
    facts: |
      sum & difference multiple offset
      basket & difference multiple sum
    relations:
      sum: |
        a+b=t: a {X1} and a {Y1} [together ^cost {t}|^cost {t} [together|@all]|^come to {t}]
        a+b=t: {P} ~[pay|spend] {t} @all to get a {X1} and a {Y1}
      basket: |
        m*X+n*Y=v: [{m} {X} and {n} {Y} ^cost {v} @maybe_all|{P} ~buy {m} {X} and {n} {Y} for {v}]
        X+n*Y=v: [a {X1} and {n} {Y} ^cost {v} @maybe_all|{P} ~pay {v} for a {X1} and {n} {Y}]

  purchases:
    weight: 6
    past: 0.7
    let: t as money, v as money, m 2..9, n 2..9, p 2..9, q 2..9
    cast:
      - |
        a; b; place; let
        [pens|markers|pencils]; [notebooks|folders|erasers]; [school store|stationery shop]; a 0.5..4 by 0.25, b 1..6 by 0.25
        [apples|peaches|bananas]; [oranges|mangoes|pears]; [market|fruit stand]; a 0.3..1.5 by 0.05, b 0.4..2 by 0.1
        [hamburgers|hot dogs|tacos|sandwiches]; [sodas|juices|milkshakes]; [snack bar|food truck|diner]; a 3..9, b 2..5
        [coffees|teas|lattes]; [muffins|donuts|bagels]; [cafe|bakery]; a 2..5 by 0.5, b 1..4 by 0.25
        adult tickets; [child|student] tickets; [museum|zoo|cinema]; a 10..25, b 3..9
        [shirts|sweaters]; [hats|ties|belts]; [sale|clothing store]; a 10..40, b 5..20
        [rose bushes|shrubs]; [ferns|pots]; [nursery|garden center]; a 6..24, b 2..12
    phrases: |
      ask: [how much ~do [a|one|each] {_1} cost|@find the [price|cost] of [a|one|a single] {_1}|how much ~be [a|one] {_1}]
      buyer: (buyer: {P} / [{Q}|{Q}|{his} friend {Q}|another customer])
    open: |
      -
      -
      a {place} ~sell {X} and {Y}
    facts: first & second
    relations:
      first: |
        m*a+n*b=t: @buyer ~[buy|order|purchase] {m} {a} and {n} {b} [for|for a total of|and ~pay|and ~spend] {t}
        m*a+n*b=t: [{m} {a} and {n} {b} ^[cost|come to] {t}|the [total |]cost of {m} {a} and {n} {b} ~be {t}]
        m*a+n*b=t: [@buyer ~pay {t} for|it ~cost {t} to buy|for {t}, @buyer ~get] {m} {a} and {n} {b}
        a+n*b=t: [@buyer ~buy a {a1} and {n} {b} for {t}|a {a1} and {n} {b} ^cost {t}]
      second: |
        p*a+q*b=v: @buyer ~[buy|order|purchase] {p} {a} and {q} {b} [for|for a total of|and ~pay|and ~spend] {v}
        p*X+q*Y=v: [{p} {X} and {q} {Y} ^[cost|come to] {v}|the [total |]cost of {p} {X} and {q} {Y} ~be {v}]
        p*X+q*Y=v: [@buyer ~pay {v} for|@buyer ~spend {v} on] {p} {X} and {q} {Y}
        p*a+b=v: [@buyer ~pay {v} for {p} {a} and a {b1}|{p} {a} and a {b1} ^cost {v}]
    aside: |
      the shop ~be {z} minutes from {P}'s home
    ask: |
      a+b: how much would a {X1} and a {Y1} cost [together|@all]
      X-Y: how much more ~do a {X1} cost than a {Y1}

  sales:
    weight: 9
    past: 0.75
    let: v as money, z 2..8
    cast:
      - |
        a; b; items; seller; let
        adult tickets; [child|student|children's] tickets; tickets; [theater|cinema|museum|zoo|drama club|water park|circus]; a 12..260, b 12..260, ap 7..20 as money, bp 2..6 as money
        adult tickets; [child|student|senior] tickets; tickets; [school|ferry company|stadium|aquarium]; a 10..150, b 10..150, ap 6..12 by 0.5 as money, bp 2..5.5 by 0.25 as money
        [floor|front-row|reserved] seats; [balcony|standard] seats; seats; [concert hall|box office|arena]; a 20..400 by 5, b 20..400 by 5, ap 25..80 by 5 as money, bp 8..22 as money
        door tickets; advance tickets; tickets; [band|dance committee|festival]; a 15..200, b 15..200, ap 10..18 as money, bp 4..9 as money
        [cakes|pies]; [muffins|brownies|cookies]; items; [bakery|scout troop|school club]; ap 5..15 as money, bp 1..4 by 0.5 as money
        large [pizzas|popcorns|smoothies]; small drinks; items; [snack bar|food stand]; ap 6..14 as money, bp 2..5 as money
        large candles; small candles; candles; [gift shop|craft stall]; ap 7..15 as money, bp 2..6 as money
        [hoodies|sweatshirts|jerseys]; [caps|T-shirts|mugs]; items; [team|fan club|shop]; ap 18..45 as money, bp 6..16 as money
        hardbacks; paperbacks; books; [library|bookstore]; ap 5..22 as money, bp 1..4 by 0.5 as money
    phrases: |
      is: @the.seller ~sell
      more: more {_}
      less: fewer {_}
      as: as many {_}
      np: the number of {_} sold
      ask: [how many {_} ^be sold|how many {_} ~do @the.seller sell|how many of the {items} ^be {_}|@find @np._]
    open: |
      -
      -
      @the.seller ~sell {X} and {Y}
    given:
      - |
        {X} ^cost {Xp} [each |]and {Y} ^cost {Yp}
        @the.seller ~charge {Xp} for a {X1} and {Yp} for a {Y1}
        [a|each] {X1} ~[cost|be] {Xp}[,|] and a {Y1} [~cost |]{Yp}
        {X} [^be|^sell for|^be priced at] {Xp} each[, while| and] {Y} ^be {Yp} each
        the price ~be {Xp} per {X1} and {Yp} per {Y1}
    facts: |
      takings & sum
      takings & sum
      takings & sum difference multiple offset
      both
    relations:
      sum: |
        a+b=t: @the.seller ~sell [{t} {items} @maybe_all|a total of {t} {items}]
        a+b=t: [@all, |a total of |one day, |]{t} {items} ^be sold
      takings: |
        ap*a+bp*b=v: @the.seller ~[collect|take in|make|raise] [{v} @maybe_all|a total of {v}]
        ap*a+bp*b=v: [the |total |the total ][sales|receipts|takings] [^be|^come to|^amount to] {v}
        ap*a+bp*b=v: [the {items} ^bring in|the total revenue ~be|the money collected ~be] {v}
      both: |
        a+b=t;ap*a+bp*b=v: @the.seller ~sell {t} {items} [for|for a total of|and ~collect|and ~take in] {v}
        ap*a+bp*b=v;a+b=t: [@the.seller ~[make|collect] {v}|{v} ~be raised] [from the sale of|by selling] {t} {items}
    aside: |
      [the sale ~last|@the.seller ~be open for] {z} hours
      {z} people ^work at the counter
    ask: |
      X-Y: how many more {X} than {Y} ^be sold
      Xp*X: how much money ~come from the {X}

  shopping:
    weight: 4
    past: 0.75
    let: v as money, a 2..20, b 2..20
    cast:
      - |
        a; b; items; let
        [pens|markers]; [pencils|erasers]; items; ap 1.25..3 by 0.25 as money, bp 0.2..0.9 by 0.05 as money
        [roses|lilies]; [carnations|daisies]; flowers; ap 3..6 as money, bp 1..2.5 by 0.25 as money
        [shirts|sweaters]; [hats|ties]; items; ap 14..35 as money, bp 5..13 as money
        letter stamps; postcard stamps; stamps; ap 45..80 as cents, bp 20..44 as cents, v as cents
        [sandwiches|pizzas]; [drinks|salads]; items; ap 6..12 as money, bp 2..5 as money
        [DVDs|video games]; [books|puzzles]; gifts; ap 12..30 as money, bp 4..11 as money
    phrases: |
      is: @who ~buy
      more: more {_}
      less: fewer {_}
      as: as many {_}
      ask: [how many {_} ~do @who [buy|get|purchase]|how many of the {items} ^be {_}]
    open: |
      @who ~buy [some |]{X} [at|for] {Xp} each and [some |]{Y} [at|for] {Yp} each
      at a store, {X} ^cost {Xp} [each|apiece] and {Y} ^cost {Yp} [each|apiece]
      a {X1} ~cost {Xp} and a {Y1} ~cost {Yp}
    facts: |
      bill & sum sum difference multiple
      both
    relations:
      sum: |
        a+b=t: @who ~[buy|take home] {t} {items} @maybe_all
      bill: |
        ap*a+bp*b=v: [@who ~[spend|pay] {v} @maybe_all|the bill ~come to {v}|the total cost ~be {v}]
      both: |
        a+b=t;ap*a+bp*b=v: @who ~[buy|get] {t} {items} [for|for a total of|and ~spend|and ~pay] {v}
        ap*a+bp*b=v;a+b=t: @who ~[spend {v} on|pay {v} for] {t} {items} @maybe_all

  coins:
    weight: 7
    past: 0.25
    american: true
    let: a 2..40, b 2..40, v as money
    cast:
      - |
        a; b; items; let
        nickels; dimes; coins; ap 0.05, bp 0.1
        dimes; quarters; coins; ap 0.1, bp 0.25
        dimes; quarters; coins; ap 0.1, bp 0.25
        nickels; quarters; coins; ap 0.05, bp 0.25
        pennies; nickels; coins; ap 0.01, bp 0.05
        nickels; dimes; coins; ap 5, bp 10, v as cents, a 2..14, b 2..14
        dimes; quarters; coins; ap 10, bp 25, v as cents, a 2..12, b 2..12
        nickels; quarters; coins; ap 5, bp 25, v as cents, a 2..12, b 2..12
        pennies; dimes; coins; ap 1, bp 10, v as cents, a 2..20, b 2..12
      - |
        holder
        [jar|piggy bank|purse|cash box|drawer|parking meter|tip jar]
    phrases: &purse |
      is: (P: {P} ~have / there ^be)
      more: more {_}
      less: fewer {_}
      as: as many {_}
      ask: [how many {_} ^be there|how many {_} ~do {P} have|how many of the {items} ^be {_}|@find @np._]
      holds: (P: {P} ~have / {he} ~have)
    open: &purse_open |
      (P: / ){P} ~have [some |only |a collection of |a handful of ]{X} and {Y}[| in a {holder}]
      (P: / ){P}'s {holder} [~contain|~hold] [only |nothing but |]{X} and {Y}
    facts: &purse_facts |
      value & sum sum difference difference multiple offset
      both
    relations: &purse_relations
      sum: |
        a+b=t: [there ^be|@holds|@who ~count] {t} {items} @maybe_all
      value: |
        ap*a+bp*b=v: [the {items} ^be worth {v} @maybe_all|the total value [of the {items} |]~be {v}|the money [~add up|~come|~amount] to {v}|@holds {v} @all]
      both: |
        a+b=t;ap*a+bp*b=v: [there ^be|@holds] {t} {items}[, worth| worth| with a total value of|, which ^add up to] {v}
        a+b=t;ap*a+bp*b=v: the {t} {items} [^be worth|^total|^have a value of] {v}
    aside: |
      {P} ~have been saving for {z} weeks
    ask: |
      X-Y: how many more {X} than {Y} ^be there

  coins at once:
    weight: 3
    past: 0.25
    american: true
    let: a 2..40, b 2..40, v as money
    cast:
      - |
        a; b; items; let
        nickels; dimes; coins; ap 0.05, bp 0.1
        dimes; quarters; coins; ap 0.1, bp 0.25
        nickels; quarters; coins; ap 0.05, bp 0.25
        dimes; quarters; coins; ap 10, bp 25, v as cents, a 2..12, b 2..12
    phrases: *purse
    open: "-"
    facts: |
      worth & difference multiple offset sum
      both
      both
    relations:
      sum: |
        a+b=t: @holds {t} coins @all
      worth: |
        ap*a+bp*b=v: @holds [{v} in {X} and {Y}|{X} and {Y} worth {v}]
      both: |
        a+b=t;ap*a+bp*b=v: @holds {t} [coins, all {X} and {Y},|{X} and {Y}|coins in {X} and {Y}] [worth|totaling|with a total value of] {v}
        ap*a+bp*b=v;a+b=t: @holds {v} in {X} and {Y}, {t} coins @all

  bills:
    weight: 3
    past: 0.25
    let: a 2..30, b 2..30, v as money
    cast:
      - |
        a; b; items; holder; let
        {ap} bills; {bp} bills; bills; [wallet|cash box]; ap 5..10 by 5 as money, bp 20..50 by 30 as money
        {ap} bills; {bp} bills; bills; [envelope|register]; ap 1..5 by 4 as money, bp 10..20 by 10 as money
        {ap}-cent stamps; {bp}-cent stamps; stamps; [album|drawer]; ap 3..20, bp 22..60, v as cents
        {ap} gift cards; {bp} gift cards; cards; [box|drawer]; ap 5..15 by 5 as money, bp 20..50 by 5 as money
    american: true
    signs: true
    phrases: *purse
    open: *purse_open
    facts: *purse_facts
    relations: *purse_relations

  legs:
    weight: 5
    past: 0.4
    let: a 2..40, b 2..40
    cast:
      - |
        a; b; items; parts; place; at; let
        [chickens|ducks|hens|geese|turkeys]; [cows|pigs|goats|rabbits|horses]; [animals|animals|heads]; [legs|legs|feet]; [farm|ranch]; on; ap 2, bp 4
        [chickens|ducks|ostriches]; [rabbits|pigs|goats|dogs]; [animals|heads]; legs; [barnyard|field|pen]; in; ap 2, bp 4
        [beetles|ants]; spiders; creatures; legs; [tank|shed]; in; ap 6, bp 8
        [bicycles|bikes]; tricycles; cycles; wheels; [shop|playground|shed]; in; ap 2, bp 3
        [motorcycles|bicycles]; cars; vehicles; wheels; [parking lot|garage]; in; ap 2, bp 4
        triangles; [squares|rectangles]; shapes; [sides|corners]; [poster|worksheet]; on; ap 3, bp 4
    phrases: &counted |
      is: there ^be
      more: more {_}
      less: fewer {_}
      as: as many {_}
      ask: [how many {_} ^be there|how many {_} ^be {at} the {place}|@find @np._]
      counts: [there ^be|there ^be|@who ~count]
    open: |
      there ^be [some |only |]{X} and {Y} {at} a {place}
      a {place} ~have [only |]{X} and {Y}
      @who ~see [some |]{X} and {Y} {at} a {place}
    given:
      - |
        -
        -
        -
        [each|a] {X1} >have {Xp} {parts} and [each|a] {Y1} >have {Yp}
    facts: |
      parts & sum sum difference multiple
      both
    relations: &counted_relations
      sum: |
        a+b=t: @counts {t} {items} @maybe_all
      parts: |
        ap*a+bp*b=v: [@counts {v} {parts} @maybe_all|[altogether|in all|together] they ^have {v} {parts}|the total number of {parts} ~be {v}]
      both: |
        a+b=t;ap*a+bp*b=v: [@all, |]@counts {t} {items} and {v} {parts}
        ap*a+bp*b=v;a+b=t: @counts {v} {parts} and {t} {items} @maybe_all

  capacities:
    weight: 3
    past: 0.3
    let: a 2..24, b 2..24
    cast:
      - |
        a; b; items; parts; place; at; hold; let
        vans; buses; vehicles; [seats|passengers]; [school trip|tour]; on; have room for; ap 6..14, bp 20..55, a 2..9, b 2..9
        small tables; large tables; tables; [chairs|seats]; [restaurant|hall|cafeteria]; in; have; ap 2..5, bp 6..12
        small boxes; large boxes; boxes; [books|cans|oranges]; [storeroom|warehouse]; in; hold; ap 4..12, bp 15..40
        [tents|huts]; cabins; shelters; beds; [camp|campsite]; at; have; ap 2..4, bp 5..12
        stools; chairs; seats; legs; [workshop|cafe]; in; have; ap 3..3, bp 4..4
    phrases: *counted
    open: |
      there ^be [some |]{X} and {Y} {at} a {place}
      a {place} [~have|~use] {X} and {Y}
    given:
      - |
        [each|a|every] {X1} ~{hold} {Xp} {parts}[,|] and [each|a] {Y1} ~{hold} {Yp}
        there ^be {Xp} {parts} per {X1} and {Yp} per {Y1}
    facts: |
      parts & sum sum difference multiple
      both
    relations: *counted_relations

  tests:
    weight: 3
    past: 0.4
    let: a 4..35, b 2..20, ap 2..3, bp 4..10
    cast:
      - |
        a; b; test
        [multiple-choice|true-or-false|easy|short] questions; [essay|written|hard|long] questions; [test|quiz|exam|math test]
    phrases: |
      is: @the.test ~have
      more: more {_}
      less: fewer {_}
      as: as many {_}
      ask: how many {_} [^be there|^be on the {test}|~do the {test} have]
    open: "-"
    given:
      - |
        (test: on a {test}, / ) {X} ^be worth {Xp} points each and {Y} ^be worth {Yp} points each
        @the.test ~have {X} worth {Xp} points each and {Y} worth {Yp} points each
    facts: |
      points & sum sum difference multiple
      both
    relations:
      sum: |
        a+b=t: [@the.test ~have {t} questions|there ^be {t} questions on @the.test]
      points: |
        ap*a+bp*b=v: [@the.test ~be worth {v} points @maybe_all|a perfect score on @the.test ~be {v} points]
      both: |
        a+b=t;ap*a+bp*b=v: @the.test ~have {t} questions [and ~be worth|for a total of|worth a total of] {v} points

  penalties:
    weight: 1
    past: 0.8
    let: a 8..45, b 2..15, ap 3..10, bp 2..4
    cast:
      - |
        a; b
        [correctly|right]; [incorrectly|wrong]
    phrases: |
      ask: how many questions ~do @who answer {_}
    open: |
      [in a quiz|on a test|in a contest], a [correct|right] answer ~[earn|score] {ap} points and a wrong answer ~[lose|cost] {bp} points
      a quiz ~give {ap} points for each correct answer and ~[take away|deduct] {bp} points for each mistake
    facts: both
    relations:
      both: |
        a+b=t;ap*a-bp*b=v: @who ~answer [all |]{t} questions and ~[score|get] {v} points
        ap*a-bp*b=v;a+b=t: @who ~score {v} points [by|after] answering {t} questions

  baskets:
    weight: 1
    past: 1
    let: a 3..35, b 2..14, ap 2..2, bp 3..3
    cast:
      - |
        a; b; team
        {ap}-point [shots|baskets]; {bp}-point shots; [{P}|the team|the Hawks]
    phrases: |
      is: {team} made
      more: more {_}
      less: fewer {_}
      as: as many {_}
      ask: how many {_} did {team} make
    open: |
      in a basketball game, {team} [made|scored with] only {X} and {Y}
    facts: points & sum sum difference multiple
    relations:
      sum: |
        a+b=t: {team} made {t} [shots|baskets] @maybe_all
      points: |
        ap*a+bp*b=v: [{team} scored|the shots were worth] {v} points @maybe_all

  interest:
    weight: 4
    past: 0.7
    let: >-
      a 500..12000 by 100, b 500..12000 by 100, ap 0.02..0.06 by 0.005 as percent,
      bp 0.07..0.12 by 0.01 as percent, t as money, v as money, d as money
    cast:
      - |
        a; b
        {ap}; {bp}
    phrases: |
      is: @who ~invest
      more: more at {_}
      less: less at {_}
      as: as much at {_}
      it: at {_}
      np: the amount invested at {_}
      ask: [how much [money |]~be invested at {_}|how much ~do @who [invest|put in] at {_}|@find @np._]
    open: "-"
    facts: |
      sum & interest
      sum & interest
      sum & interest
      difference multiple & interest
    in_order: true
    relations:
      sum: |
        a+b=t: @who ~invest [a total of |]{t}, [part|some] [of it |]at {X} and the [rest|remainder] at {Y}[| simple interest| a year]
        a+b=t: @who ~[split|divide] {t} between [an account|a fund|a bond] [paying|that ~pay|earning] {X} and [one|another] paying {Y}
        a+b=t: a [sum|total|gift] of {t} ~be [put|placed] by {P} in two accounts, which ^pay {X} and {Y} [interest|annual interest|per year]
      interest: |
        ap*a+bp*b=v: the [total |][annual|yearly] [interest|income] [from both |]~be {v}
        ap*a+bp*b=v: [after a year|in the first year|at the end of the year], [@who ~[earn|receive]|the investments ^[earn|pay]] {v} in interest

  solutions:
    weight: 2
    let: >-
      a 2..60 by 2, b 2..60 by 2, ap 0.05..0.35 by 0.05 as percent, bp 0.4..0.9 by 0.05 as percent,
      m 0.1..0.8 by 0.01 as percent, t 4..120
    cast:
      - |
        a; b; stuff; units
        {ap}; {bp}; [acid|salt|alcohol|sugar|antifreeze|saline]; [liters|ounces|gallons|milliliters]
    phrases: |
      ask: how many {units} of the {_} solution [are needed|should be used|must be used|go into the mixture]
    open: |
      [a chemist|a pharmacist|{P}|a lab technician] [mixes|combines|wants to mix] a {X} {stuff} solution [with|and] a {Y} {stuff} solution
      [a lab|{P}] has one solution that is {X} {stuff} and another that is {Y} {stuff}
    facts: both
    relations:
      both: |
        a+b=t;ap*a+bp*b=m*t: [the goal is to make|the result is|mixing them gives|the mixture must be] {t} {units} of [a |]{m} solution
        a+b=t;ap*a+bp*b=m*t: [the {t} {units} of mixture must be|together they are to make {t} {units} that are] {m} {stuff}

  blends:
    weight: 2
    let: >-
      a 2..40, b 2..40, ap 2..6 by 0.5 as money, bp 7..14 as money, m 2..14 by 0.05 as money,
      t 5..80, v as money
    cast:
      - |
        a; b; units
        [peanuts|raisins]; [cashews|almonds|pecans]; [pounds|kilograms]
        [Brazilian|house] coffee; [Kenyan|premium] coffee; [pounds|kilograms]
        [black|plain] tea; [jasmine|green] tea; [ounces|pounds]
        [toffees|mints]; [chocolates|truffles]; [pounds|kilograms]
    phrases: |
      per: [per|a] {units1}
      ask: how many {units} of {_} [are needed|are used|go into the mix|should be used]
    open: |
      [a grocer|a shop|{P}] [mixes|blends|combines] {X} [costing|at|worth] {Xp} @per with {Y} [costing|at|worth] {Yp} @per
    facts: both
    relations:
      both: |
        a+b=t;ap*a+bp*b=m*t: [this makes|the aim is to get|the result is] {t} {units} [of a mix |][worth|costing|that sell for] {m} @per
        a+b=t;ap*a+bp*b=v: the mix weighs {t} {units} and [costs|is worth] {v} @all

  rectangles:
    weight: 6
    require: [a>b]
    cast:
      - |
        a; b; shape; units
        length; width; [rectangle|rectangle|rectangular [garden|field|room|pool|patio|playground]]; [feet|meters|yards|m]
        length; [width|width|breadth]; [rectangle|rectangular [poster|picture|rug|table top|banner]]; [inches|cm|centimeters]
    phrases: |
      unit: {_} {units}
      np: (shape: the {_} of a {shape} / [the|its] {_})
      is: @np._ is
      more: [more|longer|greater]
      less: [less|shorter]
      as: as [long|great]
      it: [the|its] {_}
      ask: @find [the {_}|its {_}|the {_} of the {shape}]
    open: "-"
    facts: perimeter & difference difference side plain_offset plain_offset ratio
    relations:
      side: |
        a=k*b: [@np.a is {k} @it.b|@np.a is {k} @it.b|@the.shape is {k} as long as it is wide]
        b=h*a: @np.b is {h} of @it.a
        a=b+d: @the.shape is @unit.d longer than it is wide
      perimeter: |
        2*(a+b)=t: (shape: the perimeter of a {shape} / [the|its] perimeter) is @unit.t
        2*(a+b)=t: [@the.shape has a perimeter of @unit.t|the distance around @the.shape is @unit.t]
        2*(a+b)=t: it takes @unit.t of [edging|rope|tape] to go all the way around @the.shape
    ask: |
      a*b: @find [the area of the {shape}|its area]

  angles:
    weight: 1
    require: [a>b]
    let: a 10..170, b 5..85, e 2..30
    cast:
      - |
        a; b
        larger; smaller
    phrases: |
      unit: {_} degrees
      np: the {_} angle
      is: the {_} angle [is|measures]
      more: more
      less: less
      as: as large
      it: the {_} [angle|one]
      ask: [@find the [measure|size] of|how many degrees is] the {_} angle
    open: "-"
    in_order: true
    facts: sum & difference multiple plain_offset
    relations:
      sum: |
        a+b=90: two angles [are complementary|together make a right angle]
        a+b=180: two angles [are supplementary|together form a straight line]

  ages:
    weight: 8
    let: a 3..45, b 3..45, e 2..9, g 2..12, j 2..4 as times
    cast:
      - |
        a; b; let
        {P}; {Q}; z 2..5
        {P}; {Q}; a 3..18, b 3..18
        {P}; {P}'s [brother|sister|cousin]; a 3..24, b 3..24
        {P}; {P}'s [mother|father|aunt|uncle|teacher]; a 4..17, b 36..56
        the [son|daughter]; the [father|mother]; a 4..17, b 36..58
        {P}; {P}'s [grandmother|grandfather]; a 6..22, b 60..84, k 3..9 as times, j 3..6 as times
    phrases: |
      unit: {_} years
      is: {_} is[|| now]
      more: older
      less: younger
      as: as old
      np: {_}'s age
      ask: [how old is {_}[|| now| today]|how old is {_}[|| now]|@find {_}'s [|present |current ]age]
      later: [in {g} years|{g} years from now|in {g} years' time|after {g} years]
    open: "-"
    facts: |
      sum & difference multiple plain_offset
      sum & difference multiple
      difference & multiple
      then & difference multiple sum
      then_sum & difference multiple
    relations:
      sum: |
        a+b=t: the sum of (a: {X}'s and {Y}'s / their) ages is {t}[| years]
        a+b=t: [the ages of {X} and {Y} add up to {t}|{X} and {Y} have a combined age of {t}|together, {X} and {Y} are {t} years old]
      then: |
        X+g=j*(Y+g): [@later, {X} will be {j} as old as {Y}|{X} will be {j} as old as {Y} @later|@later, {X}'s age will be {j} {Y}'s age]
        X-g=j*(Y-g): [{g} years ago, {X} was {j} as old as {Y}[| was]|{X} was {j} as old as {Y} {g} years ago]
      then_sum: |
        (a+g)+(b+g)=t: @later, the [sum of the ages of {X} and {Y} will be|ages of {X} and {Y} will add up to] {t}
        (a-g)+(b-g)=t: {g} years ago, the [sum of the ages of {X} and {Y} was|ages of {X} and {Y} added up to] {t}
    ask: |
      X+z: how old will {X} be in {z} years

  currents:
    weight: 3
    past: 0.3
    let: p 2..6, q 2..8
    require: [a>2*b]
    cast:
      - |
        a; b; craft; with; against; go; units; let
        the speed of the boat in still water; the speed of the [current|stream|river]; boat; [downstream|with the current]; [upstream|against the current]; [travel|go|cover]; [miles|km]; a 6..30, b 2..7
        the speed of the canoe in still water; the [speed|rate] of the current; canoe; downstream; upstream; [travel|go]; [miles|kilometers]; a 5..12, b 1..4
        the speed of the plane in still air; the [speed of the wind|wind speed]; plane; [with the wind|with a tailwind]; [against the wind|into the wind]; fly; [miles|km]; a 150..600 by 10, b 10..70 by 5
    phrases: |
      ask: @find {_}
      craft: (craft: a {craft} / [it|the {craft}|the same {craft}])
    open: "-"
    facts: |
      down & up
      down & up
      speeds
      return
    relations:
      down: |
        p*(a+b)=t: [@craft ~{go} {t} {units} {with} in {p} hours|@craft ~take {p} hours to {go} {t} {units} {with}]
      up: |
        q*(a-b)=v: [@craft ~{go} {v} {units} {against} in {q} hours|@craft ~[take|need] {q} hours to {go} {v} {units} {against}]
      speeds: |
        a+b=t;a-b=v: @craft ~{go} {t} {units} per hour {with} [and|but only] {v} {units} per hour {against}
      return: |
        p*(a+b)=t;q*(a-b)=t: @craft ~{go} {t} {units} {with} in {p} hours. The [return trip|trip back][| {against}] ~take {q} hours

  two numbers:
    weight: 6
    kind: number
    require: [a>b]
    let: a 3..90, b 2..60, j 2..6 as times, i 2..6 as times
    cast:
      - |
        a; b; number
        [larger|greater|bigger]; [smaller|smaller|lesser]; [number|number|number|integer|whole number]
    phrases: |
      np: the {_} (two: of two {number}s / [{number}|{number}|one])
      it: the {_}[| {number}]
      two: (two: two {number}s / the [two |]{number}s)
      ask: @find the {_} [{number}|{number}|one|of the two]
    open: |
      -
      -
      -
      [{P} is|I am] thinking of @two
    facts: |
      sum & apart apart times offsets ratios
      sum & apart times offsets
      apart & times offsets ratios
      sum apart & weighted
    relations:
      sum: |
        a+b=t: [(two: the sum of two {number}s / their sum) is {t}|@two [add up to|have a sum of|total|sum to] {t}]
      apart: |
        a-b=d: [(two: the difference [of|between] two {number}s / their difference) is {d}|@two [differ by|have a difference of] {d}]
        a=b+d: @np.a [is {d} [more|greater] than @it.b|exceeds @it.b by {d}]
        b=a-d: @np.b is {d} less than @it.a
      times: |
        a=k*b: @np.a is {k} [|as large as ]@it.b
        b=h*a: @np.b is {h} of @it.a
      offsets: |
        X=k*Y+e: @np.X is {e} more than {k} @it.Y
        X=k*Y-e: @np.X is {e} less than {k} @it.Y
      ratios: |
        X/Y=u/w: [@two are in the ratio {u}:{w}|(two: the ratio of two {number}s / their ratio) is {u}[:| to ]{w}]
      weighted: |
        j*X+i*Y=v: {j} @np.X [plus|added to] {i} @it.Y [is|equals|gives] {v}
        j*X-Y=v: {j} @np.X [minus|decreased by] @it.Y [is|equals] {v}
        X+j*Y=v: [@np.X plus {j} @it.Y|the sum of @np.X and {j} @it.Y] is {v}
    ask: |
      a*b: @find [their product|the product of the {number}s]

  one and another:
    weight: 4
    kind: number
    require: [a>b]
    cast:
      - |
        a; b
        [larger|greater]; smaller
    phrases: |
      one: (two: one number / [one|one number|one of them|one of the numbers])
      other: (other: another[| number] / the other)
      ask: @find the {_} [number|number|one|of the two numbers]
    open: "-"
    facts: sum & compare
    relations:
      sum: |
        a+b=t: (other: / )(two: [the sum of two numbers is|two numbers add up to|two numbers have a sum of] / [their sum is|the sum of the numbers is|together they make|they add up to]) {t}
      compare: |
        a=b+d: @one [is {d} [more|greater|larger] than @other|exceeds @other by {d}]
        b=a-d: @one is {d} [less|smaller] than @other
        a=k*b: @one is {k} [|as large as ]@other
        a=k*b+e: @one is {e} more than {k} @other
        X=k*Y-e: @one is {e} less than {k} @other

  fees:
    weight: 7
    signs: true
    form: one unknown
    past: 0.5
    formula: f+r*n=t
    let: t as money
    cast:
      - |
        firm; fee; units; use; let
        [plumber|electrician|mechanic|repair shop]; [call-out fee|service charge|flat fee]; hours; the job ~[take|last]; f 25..95 by 5 as money, r 20..85 as money, n 2..9
        [taxi|cab company|ride service]; [base fare|flat fee|pickup charge]; [miles|kilometers]; the ride ~[be|cover]; f 2..6 by 0.25 as money, r 0.5..3 by 0.25 as money, n 3..28
        [gym|tennis club|yoga studio]; [joining fee|sign-up fee|registration fee]; months; the membership ~last; f 20..120 by 5 as money, r 12..60 as money, n 3..18
        [bike shop|boat rental|skate rental]; [rental fee|fixed charge]; hours; the rental ~last; f 4..20 as money, r 2..12 by 0.5 as money, n 2..8
        [bowling alley|arcade]; [entry fee|shoe fee]; games; {P} ~play; f 2..8 by 0.5 as money, r 2..6 by 0.25 as money, n 2..9
        [fair|carnival|theme park]; [admission fee|entrance fee]; rides; {P} ~go on; f 5..25 as money, r 1.5..5 by 0.5 as money, n 3..16
        [print shop|sports store]; [setup fee|design fee]; [shirts|posters]; {P} ~order; f 10..60 by 5 as money, r 3..14 as money, n 8..60
        [caterer|party hall]; [booking fee|fixed fee]; guests; {P} ~have; f 50..300 by 25 as money, r 8..35 as money, n 12..90
        [car rental company|van hire firm]; [insurance fee|base fee]; days; the rental ~last; f 15..80 by 5 as money, r 22..70 as money, n 2..14
    phrases: |
      per: [per|for each|for every] {units1}
    given:
      - |
        a {firm} ~charge [a {fee} of {f}|a {f} {fee}|{f}] [plus|plus|and then|and an additional] {r} @per
        a {firm} ~charge {r} @per[ plus|, on top of| in addition to] [a {fee} of {f}|a {f} {fee}]
        a {firm} ~have a {fee} of {f}. Each {units1} ~cost [another {r}|{r} more|an extra {r}]
        a {firm} ~charge [a {fee} plus {r} @per|{r} @per, as well as a {fee}]
        a {firm} ~charge a {fee} of {f} plus [a fixed amount|the same amount|a set rate] @per
      - |
        {use} {n} {units}
      - |
        {P} ~[pay|spend] [{t} @maybe_all|a total of {t}]
        [{P}'s|the] [total |]bill [~be|~come to] {t}
        {P} ~be charged {t}
    aside: |
      the {firm} ~have been open for {z} years
    ask: |
      n: [how many {units} ~do {P} pay for|for how many {units} ~be {P} charged|@find the number of {units}]
      n: how many {units} ~[do {P} pay for|be {P} billed for|be that]
      r: [how much ~do the {firm} charge @per|@find the [cost|charge|rate] per {units1}]
      f: [how much ~be|@find] the {fee}
      t: [how much ~do {P} pay @maybe_all|@find the total [cost|bill]]

  savings:
    weight: 2
    form: one unknown
    formula: f+r*n=t
    let: f 10..200 by 5 as money, r 4..40 as money, n 3..24, t as money
    cast:
      - |
        units; goal
        [weeks|months]; [bike|laptop|guitar|camera|phone|trip]
    given:
      - |
        {P} [has|has already saved|starts with] {f} and [saves|adds|puts aside] {r} [each|every|per] {units1}
        {P} saves {r} [a|each] {units1} and already has {f}
      - |
        [{he} wants to buy|{he} is saving for] a {goal} that costs {t}
        {his} goal is to have {t}
    ask: |
      n: [how many {units} will it take to have enough|in how many {units} will {he} have enough money|for how many {units} must {he} save]

  plans:
    weight: 4
    signs: true
    form: one unknown
    formula: f+r*n=g+s*n
    require: [s>r]
    cast:
      - |
        one; other; units; let
        [Gym A|one gym]; [Gym B|a rival gym]; [visits|classes]; f 20..200 as money, g 5..40 by 5 as money, r 2..8 as money, s 4..15 as money, n 3..30
        [Plan A|the first phone plan]; [Plan B|the other plan]; [minutes|texts]; f 15..60 by 0.5 as money, g 5..25 as money, r 0.02..0.1 by 0.01 as money, s 0.1..0.3 by 0.05 as money, n 20..400 by 10
        one car rental company; another company; miles; f 30..120 as money, g 15..50 as money, r 0.1..0.3 by 0.05 as money, s 0.25..0.75 by 0.05 as money, n 20..300 by 10
        one [plumber|tutor|painter]; another; hours; f 30..200 as money, g 10..60 by 5 as money, r 20..50 by 5 as money, s 25..70 as money, n 2..12
        [one print shop|Shop A]; [a second shop|Shop B]; [shirts|posters]; f 20..200 as money, g 10..40 by 5 as money, r 3..9 as money, s 5..14 as money, n 5..60
    phrases: &plans |
      per: [per|per|for each] {units1}
      same: [[for|after|at] how many {units} [will|would|do] [the two|both|they] cost the same|for what number of {units} are the [total |]costs [equal|the same]|how many {units} make the two totals equal|find the number of {units} for which the cost is the same]
    given:
      - |
        {one} charges [{f}|a fee of {f}|a flat {f}] [plus|and] {r} @per[. |, while |, and ]{other} charges [{g}|a fee of {g}] [plus|and] {s} @per
        {one} charges [{g}|a fee of {g}] [plus|and] {s} @per[. |, whereas |, but ]{other} charges [{f}|a fee of {f}] plus {r} @per
        {one} charges {r} @per [plus|on top of] a {f} fee. {other} charges {s} @per plus a {g} fee
    ask: "n: @same"

  memberships:
    weight: 1
    signs: true
    form: one unknown
    formula: f+r*n=s*n
    let: f 10..150 as money, r 2..9 as money, s 4..16 as money, n 3..30
    cast:
      - |
        place; units
        [pool|climbing wall|skating rink|museum]; visits
        [cinema|video store]; movies
    phrases: *plans
    given:
      - |
        at a {place}, members pay a fee of {f} [plus|and then] {r} @per. [Others|Non-members] pay {s} @per
        a {place} charges {s} @per. With a {f} [pass|membership], it charges only {r} @per
    ask: |
      n: [for|after] how many {units} [is the total cost the same either way|do both options cost the same]

  races:
    weight: 2
    form: one unknown
    formula: f+r*n=g+s*n
    let: f 20..400, g 5..120 by 5, r 2..15, s 4..30, n 2..20
    require: [s>r]
    cast:
      - |
        items; units; gain
        [{dollars}|stamps|cards|stickers|points]; [weeks|months|days]; [adds|gets|gains]
    given:
      - |
        {P} has {f} {items} and {gain} {r} [more |][each|every|per] {units1}. {Q} has {g} {items} and {gain} {s} [each|every|per] {units1}
        {P} starts with {g} {items} and {Q} with {f}. Every {units1}, {P} {gain} {s} and {Q} {gain} {r}
    ask: |
      n: [after|in] how many {units} will they have the same [total|amount]
      n: how many {units} will it take until they are level

  meeting amounts:
    weight: 1
    form: one unknown
    formula: f-r*n=g+s*n
    let: f 40..600, g 5..120 by 5, r 2..20, s 2..20, n 2..20
    cast:
      - |
        one; other; items; units; lose; gain
        one tank; another tank; [liters|gallons]; [minutes|hours]; [loses|drains]; [gains|fills at]
        {P}; {Q}; {dollars}; [weeks|days]; spends; saves
    given:
      - |
        {one} has {f} {items} and {lose} {r} {items} [per|each] {units1}. {other} has {g} {items} and {gain} {s} {items} [per|each] {units1}
        {one} has {g} {items} and {gain} {s} {items} [per|each] {units1}, while {other} has {f} {items} and {lose} {r} {items} [per|each] {units1}
    ask: |
      n: [after|in] how many {units} will they have the same amount

  before a rise:
    weight: 3
    form: one unknown
    past: 0.6
    formula: c*(1+p)=t
    let: t as money
    cast:
      - |
        thing; extra; let
        [jacket|lamp|bicycle|printer|tent|watch]; [sales tax|tax]; c 20..400 by 5, p 0.04..0.1 by 0.01 as percent
        [meal|dinner|haircut|taxi ride]; [tip|service charge]; c 12..120 by 2, p 0.1..0.25 by 0.05 as percent
        [sofa|camera|ring]; [markup|delivery charge]; c 100..900 by 20, p 0.05..0.4 by 0.05 as percent
    given:
      - |
        a {thing} ~[cost|come to] {t}[, including| with| after] a {p} {extra}
        [including|with|after] a {extra} of {p}, {P} ~pay {t} for a {thing}
        {P} ~pay {t} for a {thing}. [This|That amount] ~include a {p} {extra}
    ask: |
      c: [@find the [price|cost]|how much ~be the {thing}|how much ~do it cost] [before|without] the {extra}

  raises:
    weight: 1
    form: one unknown
    formula: c*(1+p)=t
    let: t as money, p 0.02..0.25 by 0.01 as percent
    cast:
      - |
        amount; let
        {P}'s [rent|monthly pay|weekly wage]; c 300..2400 by 50
        the price of a [ticket|bus pass|textbook]; c 10..90 by 5
    given:
      - |
        {amount} [rose|went up|increased] by {p}[ to|, and is now|. It is now] {t}
        after a {p} [increase|rise], {amount} is {t}
    ask: |
      c: what was it [before the increase|before|originally]

  before a discount:
    weight: 3
    form: one unknown
    past: 0.6
    formula: c*(1-p)=t
    let: c 10..300 by 2, p 0.1..0.6 by 0.05 as percent, t as money
    cast:
      - |
        thing
        [coat|dress|pair of shoes|backpack|television|game|skateboard|blender|chair]
    given:
      - |
        after a [{p} discount|discount of {p}|{p} reduction], a {thing} ~[cost|sell for] {t}
        a {thing} ~be on sale for {t}, which ~be {p} [off|less than] the [regular|original|usual] price
        {P} ~[pay {t} for a {thing}|buy a {thing} for {t}] [in a sale with {p} off|with a coupon for {p} off|at a {p} discount]
        a store ~[cut|reduce|lower] its prices by {p}. The sale price of a {thing} ~be {t}
    ask: |
      c: [what was the [original|regular|full] price|find the original price|how much did it cost before the discount]

  consecutive:
    weight: 6
    form: consecutive
    kind: number
    let: x 2..120
    cast:
      - |
        numbers; step; parity
        consecutive [integers|integers|numbers|whole numbers|positive integers]; 1; any
        consecutive [integers|numbers|page numbers|locker numbers]; 1; any
        consecutive even [integers|numbers]; 2; 0
        consecutive odd [integers|numbers]; 2; 1
    counts: |
      two
      three
      four
      five
    members:
      2: |
        0: the [smaller|smaller|first|lesser] [number|one|of them]
        1: the [larger|greater|second|bigger] [number|one|of them]
      3: |
        0: the [smallest|smallest|first|least][| number| one| of them]
        1: the [middle|second] [number|one]
        2: the [largest|greatest|third|last][| number| one| of them]
      4: |
        0: the [smallest|first|least][| number| one| of them]
        1: the second [number|one]
        2: the third [number|one]
        3: the [largest|greatest|fourth|last][| number| one| of them]
      5: |
        0: the [smallest|first|least][| number| one| of them]
        2: the [middle|third] [number|one]
        4: the [largest|greatest|last][| number| one| of them]
    facts: |
      ALL=t: the [sum|sum|total] of {count} {numbers} [is|is|equals] {t}
      ALL=t: the sum of {count} {numbers} is {t}
      ALL=t: {count} {numbers} [add up to|have a sum of|total|sum to] {t}
      ALL=t: [{P} adds {count} {numbers} and gets|when {count} {numbers} are added, the result is] {t}
      FIRST+LAST=t: [there are|{P} writes down] {count} {numbers}. The sum of @first and @last is {t}
      k*FIRST+LAST=t: [there are|{P} picks] {count} {numbers}. {k} @first plus @last is {t}
      k*FIRST=LAST+d: [of|among] {count} {numbers}, {k} @first is {d} more than @last
      ALL=LAST+d: the sum of {count} {numbers} is {d} more than @last

  puzzles:
    weight: 24
    form: puzzle
    kind: number
    let: x 2..40, n 2..30, m 2..400, c 2..12, k 2..9 as times, j 2..3 as times, o 2..3 as verb, p 0.1..0.8 by 0.05 as percent
    phrases: |
      number: (x: [a number|a number|a number|a number|a certain number|some number] / [the number|the number|the same number|that number])
      is: [is|is|is|is|equals|is equal to]
      same: [is|is|equals|is equal to|is the same as]
      thought: {P} [thought of|picked|chose|wrote down] (x: a number / )
      result: [the result is|the result is|the answer is|you get]
      question: [@find the number|@find the number|what is the number|what number is it|what is this number]
    # A formula names rules in capitals, and a new number by each letter but x.
    rules:
      PUZZLE: |
        SIDE=m: SIDE @is {m}
        SIDE=m: SIDE @is {m}
        SIDE=m: SIDE @is {m}
        m=SIDE: {m} is SIDE
        TERM=m: TERM @is {m}
        CHANGE=m: [if|when] CHANGE, @result {m}
        CHANGE=m: [if|when] CHANGE, @result {m}
        SIDE=OTHER: SIDE @same OTHER
        SIDE=OTHER: SIDE @same OTHER
        CHANGE=OTHER: [if|when] CHANGE, the result is [|the same as ]OTHER
        TERM-SIMPLE=m: TERM exceeds SIMPLE by {m}
        STEPS=m: STEPS[. The answer is|. The result is|. I end up with|. I get] {m}
        STEPS=m: STEPS[. The answer is|. My result is|. That gives] {m}
        STEPS=OTHER: STEPS. The result is OTHER
        TOLD=m: TOLD[. The answer was|. The result was|. {he} got|. {he} ended up with] {m}
        DONE=m: DONE[. The result is|. This gives|, giving] {m}
      SIMPLE: |
        x: @number
        k*x: {k} @number
      TERM: |
        k*x: {k} @number
        k*x: {k} @number
        k*x: {k} @number
        j*x: {j} @number
        j*x: {j} @number
        c*x: the product of [{c} and @number|@number and {c}]
        x/c: the quotient of @number and {c}
        h*x: {h} of @number
        p*x: {p} of @number
      GROUP: |
        x+n: the sum of [@number and {n}|@number and {n}|{n} and @number]
        x+n: the sum of @number and {n}
        x-n: the difference [of|between] @number and {n}
      SIDE: |
        TERM+n: {n} [more than|more than|greater than|added to] TERM
        TERM-n: {n} [less than|less than|less than|fewer than|subtracted from] TERM
        TERM-n: {n} less than TERM
        TERM+n: TERM[,|] [increased by|plus] {n}
        TERM-n: TERM[,|] [decreased by|minus|reduced by|diminished by] {n}
        SIMPLE+n: the sum of SIMPLE and {n}
        n+TERM: [the sum of {n} and|{n} plus] TERM
        SIMPLE-n: the difference [of|between] SIMPLE and {n}
        m-SIMPLE: {m} [minus|decreased by] SIMPLE
        k*GROUP: {k} GROUP
        j*GROUP: {j} GROUP
        h*GROUP: {h} of GROUP
        GROUP/c: GROUP, divided by {c},
        x/c+n: @number divided by {c}, [plus|increased by] {n},
        x+TERM: [@number plus|the sum of @number and|@number added to] TERM
        x+n: [{n} more than @number|@number increased by {n}]
        x-n: [{n} less than @number|@number decreased by {n}]
      OTHER: |
        SIMPLE+m: [{m} more than SIMPLE|SIMPLE [plus|increased by] {m}|the sum of SIMPLE and {m}]
        SIMPLE+m: [{m} more than SIMPLE|SIMPLE [plus|increased by] {m}]
        SIMPLE-m: [{m} less than SIMPLE|SIMPLE [minus|decreased by] {m}]
        m-SIMPLE: {m} [minus|decreased by] SIMPLE
        k*x: {k} @number
        j*GROUP: {j} GROUP
      CHANGE: |
        TERM+n: [{n} is added to TERM|TERM is increased by {n}|you add {n} to TERM]
        TERM-n: [{n} is [subtracted|taken away] from TERM|TERM is [decreased|reduced] by {n}|you subtract {n} from TERM]
        m-SIMPLE: SIMPLE is [subtracted|taken] from {m}
        c*GROUP: GROUP is multiplied by {c}
        GROUP/c: GROUP is divided by {c}
        c*x+n: @number is multiplied by {c} and [then increased by {n}|{n} is added]
        (x-n)*c: @number is decreased by {n} and then multiplied by {c}
      START: |
        x: I [think of|pick|choose|start with] (x: a number / )
        x: I [think of|take] (x: a number / )
        x: I think of (x: a number / )
        BEGUN: BEGUN
      STEPS: |
        BEGUN+n: BEGUN[,| and|, then|. Then I] add {n}
        BEGUN-n: BEGUN[,| and|, then|. Then I] [subtract|take away] {n}
        BEGUN*c: BEGUN[,| and|, then|. Then I] multiply [by|the result by] {c}
        BEGUN/c: BEGUN[,| and|, then|. Then I] divide [by|the result by] {c}
      BEGUN: |
        START*c: START, multiply [it |]by {c}
        START*c: START, multiply it by {c}
        START/c: START, divide [it |]by {c}
        START+n: START, add {n}[| to it]
        START-n: START, [subtract|take away] {n}
        START*o: START, {o} it
      TOLD: |
        x*c+n: @thought, multiplied it by {c}[ and|, and then] added {n}
        x*c-n: @thought, multiplied it by {c}[ and|, and then] [subtracted|took away] {n}
        (x+n)*c: @thought, added {n}[ and|, and then] multiplied [the sum |the result |]by {c}
        (x-n)/c: @thought, subtracted {n}[ and|, and then] divided [the result |]by {c}
        x/c+n: @thought, divided it by {c}[ and|, and then] added {n}
      DONE: |
        x*c+n: @number is multiplied by {c}, and [then |]{n} is added [to the product|to it]
        x*c-n: @number is multiplied by {c}, and [then |]{n} is subtracted[| from the product]
        (x+n)/c: @number is increased by {n}, and the [sum|result] is divided by {c}
        (x-n)*c: {n} is subtracted from @number, and the [difference|result] is multiplied by {c}
        x/c-n: @number is divided by {c} and then decreased by {n}
