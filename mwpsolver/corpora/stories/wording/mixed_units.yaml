# Amounts in a large and a small unit. `factor` small units make a large one, and `step` is a round number of small ones.
tables:
  liquids: |
    bigs; smalls; factor; step; stuff; vessel; portions/portion
    liters; milliliters; 1000; 50; [water|juice|milk|lemonade]; [jug|bottle|pitcher]; [glasses|cups]
    liters; ml; 1000; 50; [soup|broth|tea]; [pot|flask]; [bowls|mugs]
    L; mL; 1000; 25; [oil|paint|syrup|shampoo]; [can|container]; [jars|bottles]
    kilograms; grams; 1000; 50; [flour|rice|sugar|oats]; [sack|bin|tub]; [bags|packets]
    kg; g; 1000; 25; [cherries|coffee|nuts|clay]; [crate|box]; [bags|tubs]
    kg; grams; 1000; 50; [dog food|birdseed|sand]; [sack|bucket]; [tubs|bags]
    pounds; ounces; 16; 1; [cheese|butter|fudge|raisins]; [box|tub]; [packages|portions]
    lb; oz; 16; 1; [trail mix|dough|beans]; [bowl|container]; [bags|portions]
    gallons; quarts; 4; 1; [cider|milk|paint]; [tank|cooler]; [jugs|cans]
  lengths: |
    bigs; smalls; factor; step; stuff
    meters; centimeters; 100; 5; [ribbon|rope|string|wire]
    m; cm; 100; 5; [tape|pipe|cable|chain]
    meters; cm; 100; 1; [plank|banner|cord]
    feet; inches; 12; 1; [board|rope|ribbon|pole]
    ft; inches; 12; 1; [pipe|plank|chain]
    yards; feet; 3; 1; [rope|hose|strip of fabric]
    centimeters; millimeters; 10; 1; [straw|paper strip|wire]
  efforts: |
    bigs; smalls; factor; step; act; more; much
    kilometers; meters; 1000; 50; [walk|run|cycle|hike]; farther; far
    km; m; 1000; 50; [jog|swim|row|skate]; farther; far
    km; meters; 1000; 100; [run|ride]; farther; far
    hours; minutes; 60; 5; [read|study|practice|paint]; longer; long
    hours; minutes; 60; 5; [work|exercise|drive|play outside]; longer; long
    minutes; seconds; 60; 1; [run|skip|juggle|dance]; longer; long
    weeks; days; 7; 1; [travel|camp|volunteer|train]; longer; long
    days; hours; 24; 1; [sail|travel]; longer; long
  objects: |
    bigs; smalls; factor; step; thing; rival; is; tail; more; noun
    kg; g; 1000; 10; [pumpkin|watermelon]; [cabbage|pineapple]; ~weigh; []; heavier; weight
    kilograms; grams; 1000; 50; [parcel|suitcase]; [backpack|box]; ~weigh; []; heavier; weight
    pounds; ounces; 16; 1; [puppy|cat]; [kitten|rabbit]; ~weigh; []; heavier; weight
    m; cm; 100; 1; [tree|flagpole]; [bush|fence]; ~be; tall; taller; height
    meters; centimeters; 100; 5; [canoe|carpet]; [paddle|mat]; ~be; long; longer; length
    feet; inches; 12; 1; [sunflower|ladder]; [rose bush|stool]; ~be; tall; taller; height
    yards; feet; 3; 1; [driveway|path]; [porch|ramp]; ~be; long; longer; length
    hours; minutes; 60; 5; [movie|concert]; [cartoon|talk]; ~be; long; longer; length
    km; m; 1000; 50; [trail|race]; [bridge|tunnel]; ~be; long; longer; length
  american_coins: |
    coins/coin; worth
    quarters; 25
    dimes; 10
    nickels; 5
    pennies; 1
  treats: |
    items/item
    [pencils|erasers|stickers|rulers]
    [stamps|postcards|envelopes]
    [apples|bananas|lemons|oranges]
    [lollipops|gumballs|cookies|pretzels]
    [balloons|marbles|badges|whistles]
  dozens: |
    items; get; lose
    eggs; [buy|collect]; [use|break|sell]
    [cookies|muffins|cupcakes|rolls]; [bake|make]; [sell|give away|eat]
    [roses|tulips]; [buy|pick]; [sell|give away]
    [donuts|bagels]; [buy|order]; [hand out|sell]
    [pencils|golf balls]; [buy|order]; [lose|give away]

parts:
  # `first` is an amount in small units, which the text gives in large ones, in both, or in small ones.
  supply:
  - &whole
    let: big 1..6, 2..12 as measure; first = big * factor
    tell:
    - |
      {A} ~[have|buy|get] {big} {bigs} of {stuff}
      {A} ~have a {vessel} [with|that ~hold] {big} {bigs} of {stuff}
      a {vessel} in {A}'s kitchen ~[hold|contain] {big} {bigs} of {stuff}
  - *whole
  - let: big 1..6 as measure; small step..factor-1 by step as measure; first = big * factor + small
    tell: ["{A} ~[have|buy|start with] {big} {bigs} [and |]{small} {smalls} of {stuff}"]
  - let: big 1.5..5.5 as decimal; first = big * factor
    tell: ["{A} ~[have|buy|measure out] {big} {bigs} of {stuff}"]
  - let: first factor..factor*5 by step
    tell:
    - |
      {A} ~[have|buy|get] {first} {smalls} of {stuff}
      {A} ~have a {vessel} with {first} {smalls} of {stuff}
  piece:
  - &long
    let: big 1..6, 2..12 as measure; first = big * factor
    tell:
    - |
      {A} ~[have|buy|find] a {stuff} that ~be {big} {bigs} long
      {A}'s {stuff} [~be {big} {bigs} long|~measure {big} {bigs}]
  - *long
  - let: big 1..8 as measure; small step..factor-1 by step as measure; first = big * factor + small
    tell: ["{A} ~have a {stuff} [that ~measure|with a length of] {big} {bigs} [and |]{small} {smalls}"]
  - let: first factor*2..factor*8 by step
    tell: ["{A} ~have a {stuff} that ~be {first} {smalls} long"]
  effort:
  - let: big 1..5 as measure; first = big * factor
    tell: ["[at first |to begin with, ||]{A} ~{act} for {big} {bigs}"]
  - let: big 1..4 as measure; small step..factor-1 by step as measure; first = big * factor + small
    tell: ["{A} ~{act} for {big} {bigs} [and |]{small} {smalls}"]
  - let: big 1..5 as measure; first = big * factor
    tell: ["{A} ~{act} for {big} {bigs}"]
  - let: first factor..factor*3 by step
    tell: ["{A} ~{act} for {first} {smalls}"]

stories:
  pouring:
    kind: units
    weight: 4
    parts: supply
    cast: liquids
    aside: |
      the {stuff} ~cost {cash}
      {A} ~have {few} [spoons|empty shelves|helpers]
    scenes:
    - let: used step*2..first-step by step, step*2..factor by step; left = first - used; large = left / factor as decimal
      tell: ["@then{A} ~[use|give away|spill|take out] {used} {smalls}[ of it|]"]
      ask: &left
        left: |
          how many {smalls} [of {stuff} |][^be left|^remain|~do {A} have left]
          how much [{stuff} |]~do {A} have left, in {smalls}
          how much ~be left? Give [your|the] answer in {smalls}.
        large: how many {bigs} [of {stuff} |][^be left|~do {A} have left]
    - let: used step*2..factor by step; again step*2..factor by step; left = first - used - again; large = left / factor as decimal
      tell: ["{A} ~use {used} {smalls} {when} and {again} {smalls} {later}"]
      ask: *left
    - let: count 2..6; each step*2..factor/2 by step; left = first - count * each; large = left / factor as decimal
      tell: ["{A} ~fill {count} {portions} with {each} {smalls} each"]
      ask: *left
    - let: added step*2..factor*2 by step; all = first + added; large = all / factor as decimal
      tell: ["[@then{A} ~add|{B} ~bring|@then{A} ~get] [another {added} {smalls}|{added} {smalls} more]"]
      ask:
        all: "[how many {smalls} of {stuff} ^be there now|how many {smalls} is that @total|@find the total in {smalls}]"
        large: "[how many {bigs} of {stuff} ^be there now|@find the total in {bigs}]"
    - &filling
      let: each step*2..factor/2 by step, factor/4, factor/2; count = first / each
      tell: ["[each {portion} ~hold {each} {smalls}|{A} ~put it into {portions} of {each} {smalls} each]"]
      ask: {count: "how many {portions} [~can {A} fill|~do that fill]"}
    - *filling
    - let: count 2..10; each = first / count
      tell: ["{A} ~[share|divide|split] it @equally [among|between] {count} {portions}"]
      ask: {each: "how many {smalls} [^go into|^be in] each {portion}"}
    - let: need first+step..first+factor by step; short = need - first
      tell: ["{A} ~need {need} {smalls}[ in all| for a project|]"]
      ask: {short: "how many more {smalls} ~do {A} need"}

  cutting:
    kind: units
    weight: 3
    parts: piece
    cast: lengths
    aside: |
      the {stuff} ~cost {cash}
      {A} ~have {few} pairs of scissors
    scenes:
    - let: used step*2..first-step by step; left = first - used; large = left / factor as decimal
      tell: ["{A} ~[cut off|use|remove] {used} {smalls}[ of it|]"]
      ask:
        left: "[how many {smalls} ^be left|how long ~be the {stuff} now, in {smalls}|@find the remaining length in {smalls}]"
        large: "[how many {bigs} ^be left|how long ~be the rest in {bigs}]"
    - &pieces
      let: each step*2..factor by step; count = first / each
      tell: ["{A} ~cut it into pieces [that ^be each {each} {smalls} long|of {each} {smalls}]"]
      ask: {count: "how many pieces [~do {A} get|^be there|~can {A} make]"}
    - *pieces
    - let: count 2..10; each = first / count
      tell: ["{A} ~cut it into {count} [equal pieces|pieces of the same length]"]
      ask: {each: "[how many {smalls} long ~be each piece|how long ~be each piece in {smalls}]"}
    - let: count 2..6; each step*2..factor by step; left = first - count * each
      tell: ["{A} ~cut off {count} pieces, each {each} {smalls} long"]
      ask: {left: "how many {smalls} [^be left|^remain]"}
    - let: added step*2..factor*2 by step; all = first + added; large = all / factor as decimal
      tell: ["{A} ~[join it to|lay it end to end with] another that ~be {added} {smalls} long"]
      ask: {all: "@find the total length in {smalls}", large: "@find the total length in {bigs}"}

  going on:
    kind: units
    weight: 3
    parts: effort
    cast: efforts
    aside: "{A} ~be {age} years old"
    scenes:
    - let: added step*2..factor*2 by step; all = first + added; large = all / factor as decimal
      tell: ["[later|after a rest,|then] {A} ~{act} for [another {added}|{added} more] {smalls}"]
      ask:
        all: "[how many {smalls} is that @total|how {much} ~do {A} {act} @total, in {smalls}]"
        large: how many {bigs} is that @total
    - let: other step*2..first-step by step; gap = first - other; all = first + other
      tell: ["{B} ~{act} for {other} {smalls}"]
      ask:
        gap: "[how many {smalls} {more} ~do {A} {act} than {B}|@find the difference in {smalls}]"
        all: how many {smalls} is that for both of them together
    - let: goal 2..9; target = goal * factor; left = target - first
      tell: ["{A}'s goal ~be {goal} {bigs}"]
      ask: {left: "how many more {smalls} ~do {A} need to reach it"}
    - let: other 1..4 as measure; extra step..factor-1 by step as measure; all = first + (other * factor + extra)
      tell: ["[later|then] {A} ~{act} for another {other} {bigs} [and |]{extra} {smalls}"]
      ask: {all: "how many {smalls} is that @total"}

  comparing:
    kind: units
    weight: 2.5
    cast: objects
    scenes:
    - let: big 1..6 as measure; other step*2..big*factor-step by step; gap = big * factor - other
      tell:
      - a {thing} {is} {big} {bigs} {tail}
      - a {rival} {is} {other} {smalls} {tail}
      ask: &gap
        gap: |
          how many {smalls} {more} ~be the {thing}[ than the {rival}|]
          how much {more} ~be the {thing}, in {smalls}
          @find the difference in {smalls}
    - let: big 1..6 as measure; small step..factor-1 by step as measure; other step*2..big*factor by step; gap = big * factor + small - other
      tell:
      - a {rival} {is} {other} {smalls} {tail}
      - a {thing} {is} {big} {bigs} [and |]{small} {smalls} {tail}
      ask: *gap
    - let: big 1..3 as measure; other big*factor+step..big*factor*2 by step; gap = other - big * factor
      tell:
      - a {thing} {is} {other} {smalls} {tail}
      - a {rival} {is} {big} {bigs} {tail}
      ask: *gap
    - let: first factor..factor*4 by step; other step*2..first-step by step; gap = first - other
      tell:
      - a {thing} {is} {first} {smalls} {tail}
      - a {rival} {is} {other} {smalls} {tail}
      ask: *gap
    - let: big 3..12; other 2..big-1; gap = (big - other) * factor; large = big - other
      tell: ["a {thing} {is} {big} {bigs} {tail} and a {rival} {is} {other} {bigs} {tail}"]
      ask: {gap: "how many {smalls} {more} ~be the {thing}", large: "how many {bigs} {more} ~be the {thing}"}
    - let: big 1..9 as measure; small step..factor-1 by step as measure; all = big * factor + small
      tell: ["a {thing} {is} {big} {bigs} [and |]{small} {smalls} {tail}"]
      ask: {all: "[how many {smalls} is that|what is that in {smalls}|write this in {smalls}.]"}
    - let: big 1..5 as measure; gap step*2..factor by step; all = big * factor + gap
      tell:
      - a {rival} {is} {big} {bigs} {tail}
      - a {thing} ~be {gap} {smalls} {more}
      ask: {all: "@find the {noun} of the {thing} in {smalls}"}

  many small amounts:
    kind: units
    weight: 1.5
    let: count 2..12, 4..40 by 4; each step*2..factor by step; all = count * each; large = count * each / factor as decimal
    scenes:
    - cast: liquids
      tell:
      - "{A} ~[have|buy|fill] {count} {portions} of {stuff}"
      - each {portion} ~[hold|contain] {each} {smalls}
      ask: &total
        all: how many {smalls} is that @total
        large: "[how many {bigs} is that @total|@find the total in {bigs}]"
    - cast: efforts
      tell: ["{A} ~{act} for {each} {smalls} at a time, and ~do this {count} times"]
      ask: *total

  small change:
    kind: units
    weight: 2.5
    cast: treats
    aside: the store ~have {some} customers
    scenes:
    - let: purse 1..5, 2..10 as money; price 15..95 by 5, 11..99 as cents; left = purse * 100 - price; large = purse - price / 100 as money
      tell:
      - "{A} ~[have|take|bring] {purse}"
      - "{A} ~[buy a {item} for|spend] {price}"
      ask: &change
        left: how many {cents} ~do {A} have left
        large: "[how many {dollars} ~do {A} have left|how much ~be left, in {dollars}]"
    - let: purse 2..10 as money; count 2..8; price 10..60 by 5 as cents; left = purse * 100 - count * price; large = purse - count * price / 100 as money
      tell:
      - "{A} ~have {purse}"
      - "{A} ~buy {count} {items} [at|for] {price} each"
      ask: *change
    - let: purse 2..10 as money; price 5, 10, 20, 25, 50, 10..80 by 5 as cents; count = purse * 100 / price
      tell: ["{items} ^cost {price} each"]
      ask: {count: "how many [{items} |]~can {A} buy [with|for] {purse}"}
    - let: count 2..20; price 10..95 by 5 as cents; all = count * price; large = count * price / 100 as money
      tell:
      - "[a|one|each] {item} ~cost {price}"
      - "{A} ~buy {count} {items}"
      ask: &cost
        all: how many {cents} ~do {A} [pay|spend]
        large: "[how many {dollars} ~do {A} spend|@find the total cost in {dollars}]"
    - let: dear 1.1..6.5 by 0.05 as money; price 15..95 by 5 as cents; all = dear * 100 + price; large = dear + price / 100 as money
      tell: ["{A} ~buy a [notebook|sandwich|magazine|drink] for {dear} and a {item} for {price}"]
      ask: *cost
    - let: big 1..9 as measure; small 5..95 by 5; price 15..95 by 5; all = big * 100 + small; left = big * 100 + small - price
      always: price
      tell:
      - "{A} ~start with {big} {dollars} and {small} {cents}"
      - "{A} ~spend {price} {cents} on a {item}"
      ask: {all: "how many {cents} ~do {A} have @first", left: "how many {cents} ~do {A} have left"}
    - let: purse 50..99 as cents; price 10..45 as cents; left = purse - price
      tell: ["{A} ~have {purse}", "{A} ~buy a {item} for {price}"]
      ask: {left: "how many {cents} ~do {A} have left"}

  coins:
    kind: units
    weight: 2
    cast: american_coins treats
    let: ones 1..9, 2..15 as measure; twos 2..9
    scenes:
    - let: all = ones * worth + twos * worth2; large = (ones * worth + twos * worth2) / 100 as money; count = ones + twos
      tell: &coins
      - |
        {A} ~[have|find|save|count] {ones} {coins} and {twos} {coins2}
        {A}'s [piggy bank|purse|pocket|jar] ~hold {ones} {coins} and {twos} {coins2}
      ask: &value
        all: "[how many cents is that|how many cents ~do {A} have|@find their value in cents]"
        large: "[how much money is that in dollars|how many dollars are the coins worth]"
        count: how many coins ~do {A} have
    - let: threes 2..9; all = ones * worth + twos * worth2 + threes * worth3; count = ones + twos + threes
      tell: ["{A} ~[have|find|collect] {ones} {coins}, {twos} {coins2}[,|] and {threes} {coins3}"]
      ask: {all: "[how many cents is that @total|@find their total value in cents]", count: "how many coins is that"}
    - let: price 10..95 by 5 as cents; left = ones * worth + twos * worth2 - price
      tell:
      - "{A} ~have {ones} {coins} and {twos} {coins2}"
      - "{A} ~buy a {item} for {price}"
      ask: {left: "how many cents ~do {A} have left"}
    - let: purse 2..12 as money; count = purse * 100 / worth
      tell: ["{A} ~[change {purse} into|have {purse}, all in] {coins}"]
      ask: {count: "how many {coins} ~do {A} have"}

  by the dozen:
    kind: units
    weight: 1.3
    cast: dozens
    let: big 2..9
    scenes:
    - let: used 2..20; left = big * 12 - used
      tell: ["{A} ~{get} {big} dozen {items}", "@then{A} ~{lose} {used} [of them|{items}]"]
      ask: {left: "how many {items} [^be left|~do {A} have left]"}
    - let: small 2..11; all = big * 12 + small
      tell: ["{A} ~{get} {big} dozen {items} and [then |]{small} more {items}"]
      ask: {all: "how many {items} is that @total"}
    - let: each 2..9; count = big * 12 / each
      tell: ["{A} ~{get} {big} dozen {items}", "{A} ~put {each} in each [box|bag]"]
      ask: {count: "how many of those ~do {A} fill"}
    - let: ones 5..big*12-5; twos big*12-ones; large = (ones + twos) / 12; all = ones + twos
      tell: ["{A} ~{get} {ones} {items} {when} and {twos} {later}"]
      ask: {large: "how many dozen [{items} |]is that", all: "how many {items} is that @total"}
    - let: other 2..9; large = big + other; all = (big + other) * 12
      tell: ["{A} ~{get} {big} dozen {items} and {B} ~{get} {other} dozen"]
      ask: {large: "how many dozen is that @total", all: "how many single {items} is that @total"}
