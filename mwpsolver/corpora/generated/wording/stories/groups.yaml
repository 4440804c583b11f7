stories:
  packs:
    kind: groups
    weight: 3
    cast: things
    let: groups 2..9, 2..12, 3..30; each 2..9, 3..12, 6..48; all = groups * each
    aside: &others |
      {A} [also |]~have {some} {items2}
      {C} ~have {few} {boxes} of {items2}
      each {box} ~cost {cash}
    scenes:
    - &multiply
      tell:
      - |
        {A} ~[have|buy|fill] {groups} {boxes} [of {each} {items}|with {each} {items} in each|of {items}, with {each} in each {box}]
        {A} ~[have|buy|get] {groups} {boxes} of {items}
      - |
        @each {box} ~[hold|contain|have] {each} {items}
        there ^be {each} [{items} |]in @each {box}
        {items} ^come in {boxes} of {each}
      ask:
        all: |
          how many {items} ~do {A} have @total
          how many {items} ^be there @total
          how many {items} ^be [there |]in {groups} {boxes}
          @find the total number of {items}
    - *multiply
    - tell:
      - "{A} ~[have|{gain}|need to pack] {all} {items}"
      - |
        {A} ~[put|pack|place] {each} [{items} |]in @each {box}
        {A} ~[put|pack|sort] them in[to|] {boxes} of {each}
        [each|a|one] {box} ~[hold|can hold|have room for] {each} {items}
        {A} ~[put|divide|pack|split] them @equally into {groups} {boxes}
        {A} ~fill {groups} {boxes}, with the same number in each
      ask:
        groups: |
          how many {boxes} ~do {A} [need|fill|use]
          how many {boxes} [^be needed|~can {A} fill|will {A} need]
        each: |
          how many {items} [^be|^go] in each {box}
          how many [{items} |]~do {A} put in each {box}
    - tell:
      - "{items} ^[come|be sold] in {boxes} of {each}"
      - "{A} ~[need|want] {all} {items}[| for a party| for a project]"
      ask: {groups: "how many {boxes} [should {A}|must {A}|~do {A} have to] buy"}

  sharing:
    kind: sharing
    weight: 4.2
    cast: things
    let: people 2..9, 2..12, 3..25; each 2..9, 3..15, 4..40; all = people * each
    aside: |
      {A} [also |]~have {some} {items2}
      {C} ~have {some} {items2}
    scenes:
    - tell:
      - |
        {A} ~[share|divide|split|distribute] {all} {items} @equally [among|between] [{his} |]{people} @kids
        {all} {items} ^be [shared|divided|split|handed out] @equally [among|between] {people} @kids
        {people} @kids ^[share|split] {all} {items} @equally
        {people} @kids ^have {all} {items} to share[| fairly]
      ask:
        each: |
          how many [{items} |]~do each [of them|one|person] [get|receive]
          how many {items} [will each get|^do they get each|is that per person]
          what is each person's share
    - &giving
      tell:
      - |
        {A} ~have {all} {items}[| to give away| to hand out]
        {A} ~have some {items}
      - |
        {A} ~give {each} [{items} |]to each of [{his} |]{people} friends and ~have none left
        {A} ~[share|divide] them @equally among {people} friends
        {A} ~share them @equally among {his} friends
      - each friend ~[get|receive] {each}[| {items}]
      ask:
        each: how many [{items} |]~do each friend get
        people: how many friends [^get {items}|^be there]
        all: how many {items} did {A} [have @first|give away|share]
    - *giving
    - tell:
      - |
        {people} @kids each ^[have|bring|{gain}] {each} {items}
        each of {people} @kids ~[have|bring|get] {each} {items}
        {A} ~want to give {each} {items} to each of {his} {people} @kids
      ask: {all: "how many {items} [is that|^be there] @total"}
    - let: shared = (people + 1) * each
      tell: ["{A} and {his} {people} friends ^share {shared} {items} @equally"]
      ask: {each: "how many [{items} |]~do each of them get"}

  arrangements:
    kind: groups
    weight: 3.5
    cast: holders
    let: count 2..9, 2..15, 5..40; each least..most; all = count * each
    aside: |
      {A} ~spend {some} minutes counting them
      {few} [visitors|helpers] ^come to look
    scenes:
    - &arranged
      tell:
      - |
        there ^be {count} {groups} [with {each} {items} {inside} each|of {each} {items}]
        {A} ~[see|count] {count} {groups}, each with {each} {items}
        there ^be {count} {groups}[| of {items}]
      - |
        @each {group} ~have {each} {items}
        there ^be {each} {items} {inside} @each {group}
      ask:
        all: |
          how many {items} ^be there @total
          how many {items} ^be {inside} {count} {groups}
          what is the total number of {items}
    - &divided
      tell:
      - there ^be {all} {items}[| in all| altogether]
      - |
        they ^be [divided|spread|split] @equally [among|over] {count} {groups}
        there ^be {count} {groups}, each with the same number of {items}
        @each {group} ~have {each} {items}
        there ^be {each} {items} {inside} @each {group}
      ask:
        each: how many {items} ^be [there |]{inside} each {group}
        count: how many {groups} ^be [there|needed]
    - *arranged
    - *divided
    - let: other 2..9; wanted = each * other
      tell: ["there ^be {all} {items} {inside} {count} {groups}, the same number {inside} each"]
      ask: {wanted: "how many {items} ^be {inside} {other} {groups}"}
    - let: loose 2..each; total = all + loose
      tell:
      - there ^be {total} {items}
      - |
        there ^be {count} {groups} with {each} {items} {inside} each
        most of them ^be {inside} {groups} of {each}
        most of them ^be spread evenly over {count} {groups}
      - there ^be also {loose} [extra|other] {items}
      ask: {total: "how many {items} ^be there @total"}
    - let: other 2..9; size least..most; total = all + other * size
      tell:
      - "[there ^be {count} {groups} with {each} {items} each and {other} {groups} with {size} {items} each|{count} {groups} ^have {each} {items} each, and {other} more ^have {size} each]"
      ask: {total: "how many {items} ^be there @total"}
    - let: ones 2..9; twos 2..9; total = (ones + twos) * each
      tell:
      - there ^be {ones} [large|old] {groups} and {twos} [other|more] {groups}
      - "@each {group} ~have {each} {items}"
      ask: {total: "how many {items} ^be there @total"}
    - let: gone 2..all; left = all - gone
      tell:
      - there ^be {count} {groups} with {each} {items} {inside} each
      - "[later|the next day], {gone} of the {items} ^be [gone|missing]"
      ask: {left: "how many {items} ^[be left|remain]"}

  nested:
    kind: multi-step
    weight: 2.7
    cast: things
    let: groups 2..9; each 3..12, 10..30 by 2; other 2..9; size 2..12
    aside: "{C} ~have {some} {items2}"
    scenes:
    - let: all = other * groups * each
      tell:
      - "{A} ~have {other} [cupboards|shelves|big chests]"
      - each of them ~hold {groups} {boxes}, and each {box} ~[have|contain] {each} {items}
      ask: {all: "how many {items} ^be there @total"}
    - let: all = groups * each + other * size; gap = groups * each - other * size
      tell:
      - "{A} ~[buy|have] {groups} {boxes} of {each} {sort} {items} and {other} {boxes} of {size} {othersort} {items}"
      ask:
        all: how many {items} ~do {A} have @total
        gap: how many more {sort} {items} than {othersort} [{items}|ones] ^be there
    - let: all = (groups + other) * each; firsts = groups * each
      tell:
      - |
        {A} ~buy {groups} {boxes} of {sort} {items} and {other} {boxes} of {othersort} {items}
        {A} ~buy {groups} {boxes} of {sort} {items}
      - "@each {box} ~[hold|have] {each} {items}"
      ask:
        all: how many {items} ~do {A} buy @total
        firsts: how many {sort} {items} ~do {A} buy
    - let: all = groups * (each + size)
      tell: ["{A} ~[make|fill] {groups} {boxes}", "{A} ~put {each} {sort} {items} and {size} {othersort} {items} in each"]
      ask: {all: "how many {items} ~do {A} [use|need] @total"}
    - let: share = groups * each / other
      tell:
      - "{A} ~have {groups} {boxes} of {each} {items}"
      - "{A} ~[share|divide] the {items} @equally among {other} @kids"
      ask: {share: "how many {items} ~do each [one|of them] get"}
    - let: packs = each * size / groups
      tell:
      - "{A} ~want to give {size} {items} to each of {each} [guests|students]"
      - "{items} ^come in {boxes} of {groups}"
      ask: {packs: "how many {boxes} ~do {A} need"}
    - let: left = (groups - other) * each
      tell:
      - "{A} ~have {groups} {boxes} [of {each} {items}|with {each} {items} in each]"
      - "{A} ~[give away|sell] {other} [of the |]{boxes}"
      ask: {left: "how many {items} ~do {A} have left"}

  known groups:
    kind: units
    weight: 1.5
    cast: counted
    let: count 2..12, 3..30; all = count * factor
    scenes:
    - ask: {all: "how many {smalls} [do {count} {bigs} have|are there on {count} {bigs}] @total"}
    - tell: ["[there ^be|{A} ~see|{A} ~draw] {count} {bigs}"]
      ask: {all: "how many {smalls} [^be there|^do they have|is that] @total"}
    - tell: ["{A} ~look at some {bigs} and ~count {all} {smalls}"]
      ask: {count: "how many {bigs} ^be there"}

  legs and wheels:
    kind: units
    weight: 0.7
    cast: animals
    let: fours 2..15; twos 2..20; all = fours * 4 + twos * 2
    tell:
    - |
      there ^be {fours} {quads} and {twos} {bipeds} {spot}
      {A} ~see {twos} {bipeds} and {fours} {quads} {spot}
      {spot} there ^be {fours} {quads} and some {bipeds}
    - they ^have {all} {features} in all
    ask:
      all: |
        how many {features} ^be there @total
        how many {features} ^do they have @total
      twos: how many {bipeds} ^be there

  dozens and pairs:
    kind: units
    weight: 0.9
    cast: things
    let: count 2..12; all = count * 12
    scenes:
    - tell: ["{A} ~[buy|order|have] {count} dozen {items}"]
      ask: {all: "how many {items} [is that|~do {A} have]"}
    - tell: ["{A} ~[have|need] {all} {items}"]
      ask: {count: "how many dozen [{items} |]is that"}
    - let: lost 2..11; left = 12 - lost
      tell: ["{A} ~[buy|have] a dozen {items}", "{A} ~{lose} {lost}[| of them]"]
      ask: {left: "how many [{items} |]^be left"}
    - let: price 2..9 as money; cost = all / 12 * price as money
      tell: ["{items} ^cost {price} [a|per] dozen"]
      ask: {cost: "how much ^do {all} {items} cost"}
    - let: singles = count * 2
      tell:
      - |
        {A} ~[have|wash|find] {singles} [socks|gloves|shoes|mittens]
        {A} ~[have|buy|pack] {count} pairs of socks
      ask: {count: "how many pairs [is that|~can {A} make]", singles: "how many [single |]socks is that"}

  rounding up:
    kind: remainder
    weight: 3.1
    cast: things
    let: each 3..12, 4..9, 10..50 by 5; all each+1..each*12; uneven = mod(all, each); needed = ceil(all / each)
    scenes:
    - &boxed
      tell:
      - "{A} ~[have|need|want] to [pack|store|carry] {all} {items}"
      - "[each|a|one] {box} ~[hold|can hold|take] [at most |up to ||]{each}[| {items}]"
      ask:
        needed: |
          how many {boxes} [~do {A} need|^be needed] [to hold all the {items}|for all of them|]
          what is the [least|smallest|fewest] number of {boxes} {A} ~need
    - tell:
      - "{items} ^[be sold|come] [only |]in {boxes} of {each}"
      - "{A} ~need {all} {items}"
      ask: {needed: "how many {boxes} [must {A}|~do {A} have to|should {A}] buy"}
    - tell:
      - "{all} [students|people|children|tourists|players] ^[be going|need to travel|want to go] [on an outing|to a match|to the airport|across a lake]"
      - "[each|a|one] [vehicle ~can carry|vehicle ~seat|vehicle ~have room for] {each} [people|passengers|of them]"
      ask: {needed: "how many vehicles [^be needed|will they need|must be booked]"}
    - cast: rides
      tell:
      - "[there ^be {all} {riders}|{all} {riders} ^be waiting|a group ~have {all} {riders}]"
      - "[each|a|one] {ride} ~[hold|can take|fit|have room for] {each} {riders}"
      ask:
        needed: |
          how many {rides} ^be [needed|required][| for everyone]
          how many {rides} ^do they need[| so that nobody is left out]
          what is the [least|minimum] number of {rides} needed
    - cast: rides
      let: adults 2..15; enough = ceil((all + adults) / each)
      tell: ["there ^be {all} children and {adults} [adults|teachers]", "each {ride} ~[hold|can take] {each} people"]
      ask: {enough: "how many {rides} ^[be needed|do they need]"}
    - tell: ["a book ~have {all} pages", "{A} ~[read|can read] {each} pages @per day"]
      ask: {needed: "[on which day will {A} finish it|how many days ~do {A} need to finish the whole book]"}
    - tell: ["{A} ~have to move {all} [boxes|bricks|chairs]", "{A} ~can carry {each} at a time"]
      ask: {needed: "how many trips [must {A} make|will it take]"}

  rounding down:
    kind: remainder
    weight: 4.4
    cast: things
    let: each 3..9, 3..12, 4..25; full 2..12; over 1..each-1; all = full * each + over
    scenes:
    - &packed
      let: filled = floor(all / each); spare = mod(all, each)
      tell:
      - "[{A} ~have|there ^be|{A} ~{gain}] {all} {items}"
      - |
        {A} ~[put|pack] them in[to|] {boxes} of {each}
        each {box} ~[hold|take] {each} {items}
        they ^be packed {each} to a {box}
      ask:
        filled: |
          how many [full|complete] {boxes} [^be there|~can {A} make]
          how many {boxes} ~can [{A} fill|be filled][ completely|]
        spare: |
          how many {items} ^be left [over|out|unpacked]
          after filling as many {boxes} as possible, how many {items} [will be left|^remain]
    - *packed
    - let: portion = floor(all / each); spare = mod(all, each)
      tell:
      - |
        {A} ~[share|divide] {all} {items} @equally among {each} @kids, giving out as many as possible
        {each} @kids ^share {all} {items} @equally, and some ^be left over
      ask:
        portion: how many [whole |]{items} ~do each of them get
        spare: how many [{items} |]^[be left over|remain|be left]
    - cast: goods
      let: price cheap+1..dear as money; budget price+1..price*9, 20..100 by 10 as money; bought = floor(budget / price); change = mod(budget, price) as money
      tell:
      - "[{items} ^cost {price} each|a {item} ~cost {price}|each {item} ~be {price}]"
      - "{A} ~have {budget}[| to spend]"
      ask:
        bought: |
          how many {items} ~can {A} [buy|afford]
          how many {items} ~can {A} [buy with|get for] {budget}
          what is the [greatest|largest|maximum] number of {items} that {A} ~can buy
        change: if {A} ~buy as many as possible, how much money ~be left
    - let: cut = floor(all / each); spare = mod(all, each)
      tell:
      - a [rope|plank|wire|ribbon] ~be {all} inches long
      - "{A} ~cut it into pieces that ^be {each} inches long"
      ask:
        cut: how many [whole|full|complete] pieces ~do {A} get
        spare: how many inches ^be left over
    - let: teams = floor(all / each); spare = mod(all, each)
      tell: ["{all} [children|players|students] ^[form|get into|be put into] teams of {each}"]
      ask:
        teams: how many [full|complete] teams ^[be there|can be made]
        spare: how many [of them |]^be [left over|without a team|left out]
    - let: spare = mod(all, each); quotient = floor(all / each)
      ask:
        spare: "[what is the remainder when {all} is divided by {each}|find the remainder of {all} divided by {each}|divide {all} by {each}. What is the remainder]"
        quotient: how many whole times does {each} go into {all}

  with some over:
    kind: remainder
    weight: 0.8
    cast: things
    let: each 3..12; full 2..12; over 2..each-1; all = full * each + over
    tell:
    - |
      {A} ~have {all} {items}
      {A} ~have some {items}
    - |
      {A} ~fill {full} {boxes} with {each} {items} each
      {A} ~put {each} {items} in each {box}
      {A} ~put the same number into each of {full} {boxes}
    - "[{over} {items} ^be|{A} ~have {over}] left over"
    ask:
      all: how many {items} did {A} have @first
      full: how many {boxes} ~do {A} fill
      each: how many {items} ^be in each {box}

  combinations:
    kind: combinations
    weight: 1.2
    let: one 2..9; two 2..8; three 2..5; pairs = one * two; triples = one * two * three
    scenes:
    - tell: ["{A} ~have {one} [shirts|tops|sweaters] and {two} [pairs of jeans|skirts|hats]"]
      ask: {pairs: "how many different [outfits|combinations] ~can {A} [make|wear]"}
    - tell: ["a [cafe|stall] ~offer {one} [flavors of ice cream|kinds of waffle] and {two} [toppings|sauces]"]
      ask: {pairs: "how many [different |possible ][combinations|choices] ^be there"}
    - tell: ["a menu ~have {one} starters, {two} main courses and {three} desserts"]
      ask: {triples: "how many different meals [are possible|~can {A} choose]"}
    - tell: ["there ^be {one} [roads|paths] from the village to the bridge and {two} from the bridge to the castle"]
      ask: {pairs: "[how many different routes ^be there|in how many ways ~can {A} go] from the village to the castle"}
    - tell: ["a [bike|phone case|jacket] ~come in {one} colors and {two} sizes"]
      ask: {pairs: "how many different [versions|kinds|options] ^be there"}
    - let: shakes = one * (one - 1) / 2
      tell: ["{one} teams ^be in a tournament", "each team ~play every other team once"]
      ask: {shakes: "how many [games|matches] ^be played"}

  factors:
    kind: factors
    weight: 4
    cast: things
    scenes:
    - &common
      let: unit 2..12; p 2..9; q 2..9; apart = (p - q) * (p - q); one = unit * p; two = unit * q; best = gcd(one, two)
      tell:
      - "{A} ~have {one} {items} and {two} {items2}"
      - |
        {A} ~want to make identical [gift bags|sets|packs] with nothing left over
        {A} ~share them all out so that every set ~have the same number of each
      ask: {best: "what is the [greatest|largest|highest] number [of sets |]{A} ~can make"}
    - <<: *common
      tell:
      - "{A} ~have a [ribbon|rope|board] {one} cm long and another {two} cm long"
      - "{A} ~[cut|want to cut] both into pieces of [equal|the same] length with [nothing left over|no waste]"
      ask: {best: "[what is the [greatest|longest] possible length of a piece|how long can each piece be at most]"}
    - <<: *common
      tell:
      - "{one} [boys|singers|juniors] and {two} [girls|dancers|seniors] ^stand in separate rows"
      - all the rows ^have the same number of people
      ask: {best: "what is the [greatest|largest] number of people that can be in each row"}
    - <<: *common
      tell: []
      ask: {best: "@find the [greatest common factor|highest common factor|greatest common divisor|GCF|HCF] of {one} and {two}"}
    - &multiple
      let: one 2..12, 4..20; two 3..15; apart = (one - two) * (one - two); first = lcm(one, two)
      ask:
        first: |
          @find the [least common multiple|lowest common multiple|LCM] of {one} and {two}
          what is the smallest number that [is a multiple of|can be divided exactly by] both {one} and {two}
    - <<: *multiple
      tell:
      - "{A} ~[go swimming|visit the library|go to the gym] every {one} days and {B} ~go every {two} days"
      - they both went today
      ask: {first: "[in|after] how many days will they [next go on the same day|both go again|meet there again]"}
    - <<: *multiple
      tell:
      - "[a red light flashes every {one} seconds and a green light every {two} seconds|a bell rings every {one} seconds and a buzzer sounds every {two} seconds]"
      - they have just done so together
      ask: {first: "[how many seconds will pass before|how long is it until] this happens again"}
    - <<: *multiple
      tell:
      - "{items} ^come in packs of {one} and {items2} ^come in packs of {two}"
      - "{A} ~want [the same number|equal numbers] of each"
      ask: {first: "what is the [smallest|least] number of {items} {A} ~can buy"}
    - <<: *multiple
      tell: ["[buses|trains] to the coast leave every {one} minutes, and those to the city every {two} minutes", "both have just left"]
      ask: {first: "in how many minutes will they next leave [together|at the same time]"}
