# The chance of one draw, and what experiments show. A probability is a fraction unless a percentage is asked for.
tables:
  draws: |
    items/item; holder; sorta; sortb; sortc
    [marbles|counters|beads|buttons]; [bag|jar|box|pouch]; red; [blue|white]; [green|yellow]
    [balls|cubes|tokens|tiles]; [box|bucket|bag|basket]; [black|orange]; [white|purple]; [pink|gray]
    [socks|T-shirts|ties]; drawer; [black|striped]; [white|spotted]; [blue|brown]
    [candies|lollipops|jelly beans]; [jar|bowl|bag]; [cherry|orange]; [lemon|grape]; [mint|lime]
    [pens|crayons|pencils|markers]; [case|cup|box]; [blue|purple]; [black|green]; red
    [cookies|muffins|donuts]; [tin|box]; chocolate; [plain|ginger]; [lemon|coconut]
    [cards|tickets|slips of paper]; [hat|box|pile]; [gold|yellow]; [silver|green]; [white|pink]
    [books|comics]; [crate|box]; [mystery|adventure]; [history|science]; [animal|sports]
    [balloons|ribbons|stickers]; [pack|bag]; [silver|red]; [gold|blue]; [green|purple]
  chances: |
    chance
    probability
    probability
    probability
    chance
    [probability|likelihood]
  trials: |
    attempt; tries; success; failure; wins; losses
    flipped a coin; flips; it landed on heads; it landed on tails; heads; tails
    tossed a bottle cap; tosses; it landed face up; it landed face down; landing face up; landing face down
    spun a spinner; spins; it stopped on red; it stopped on another color; red; not getting red
    shot a basketball; shots; the ball went in; the ball missed; scoring; missing
    threw a dart; throws; it hit the target; it missed; a hit; a miss
    drew a card and put it back; draws; it was a star card; it was not a star card; a star card; not drawing a star card
    dropped a paper cup; drops; it landed on its side; it landed on an end; landing on its side; landing on an end
  groups: |
    members/member; group; trait; opposite; being; notbeing
    students; class; are girls; are boys; is a girl; is a boy
    children; club; wear glasses; do not wear glasses; wears glasses; does not wear glasses
    players; team; are left-handed; are right-handed; is left-handed; is right-handed
    [puppies|kittens]; shelter; are black; are not black; is black; is not black
    tickets; raffle; win a prize; win nothing; wins a prize; does not win a prize
    [bulbs|batteries|phones]; batch; are faulty; work; is faulty; is not faulty
    eggs; crate; are cracked; are whole; is cracked; is not cracked
    [singers|people]; choir; can read music; cannot read music; can read music; cannot read music
  outcomes: |
    happens; fails
    it rains tomorrow; it [does not rain|stays dry]
    [the bus|the train] is late; it is not late
    our team wins its next game; it does not win
    a seed sprouts; it does not sprout
    a spinner lands on blue; it [does not land on blue|lands on another color]
    a player scores a penalty; the player [misses|does not score]
    a light is green when you reach it; it is not green
  risks: |
    cases/case; turns; turn
    [seeds|bulbs]; sprouts; sprout
    [customers|visitors]; buys a drink; buy a drink
    [trains|flights]; arrives on time; arrive on time
    [students|drivers]; passes the test; pass
    [spins|throws]; wins a prize; win a prize
    eggs; hatches; hatch

stories:
  two sorts:
    kind: probability
    weight: 2.5
    cast: draws chances
    let: ones 2..12, 2..30; twos 2..12, 2..30
    tell:
    - |
      a {holder} ~[hold|contain|have] {ones} {sorta} {items} and {twos} {sortb} [{items}|ones]
      there ^be {twos} {sortb} and {ones} {sorta} {items} in a {holder}
      {A} ~put {ones} {sorta} {items} and {twos} {sortb} {items} [in|into] a {holder}
    - &pick |
      {A} ~[pick|take|draw|choose|pull out] [one|a] {item} [at random|without looking]
      [one|a] {item} ~be [picked|drawn|chosen|taken|selected] at random
      without looking, {A} ~[take|pull] out [one|a] {item}
      someone ~[pick|take] a {item} at random
    aside: |
      the {holder} ~cost {cash}
      the {holder} ~be {some} cm wide
    scenes:
    - &plain
      let: first = ones / (ones + twos) as number; second = twos / (ones + twos) as number
      ask:
        first: &first |
          @find the {chance} [that it is|of getting|of picking|of drawing] a {sorta} [{item}|one]
          how likely is it to be a {sorta} one? Give a fraction.
          @find the {chance} of a {sorta} {item}[, as a fraction|]
        second: |
          @find the {chance} [that it is|of getting|of choosing] a {sortb} [{item}|one]
          @find the {chance} that it is not a {sorta} [{item}|one]
    - *plain
    - let: percent = ones / (ones + twos) * 100
      ask: {percent: "[what is the percent chance|as a percentage, what is the {chance}] of [getting|picking] a {sorta} one"}

  three sorts:
    kind: probability
    weight: 4
    cast: draws chances
    let: ones 2..12, 2..25; twos 2..12, 2..25; threes 2..12
    tell:
    - |
      a {holder} ~[hold|contain|have] {ones} {sorta} {items}, {twos} {sortb} {items}[,|] and {threes} {sortc} {items}
      there ^be {threes} {sortc}, {ones} {sorta} and {twos} {sortb} {items} in a {holder}
      {A} ~have a {holder} of {items}: {twos} {sortb}, {threes} {sortc} and {ones} {sorta}
      in a {holder} ^be {ones} {sorta} {items} and {twos} {sortb} {items}. There ^be also {threes} {sortc} ones
    - *pick
    scenes:
    - &one
      let: first = ones / (ones + twos + threes) as number; third = threes / (ones + twos + threes) as number; other = (ones + threes) / (ones + twos + threes) as number
      ask:
        first: *first
        third: "@find the {chance} [that it is|of getting|of picking] a {sortc} [{item}|one]"
        other: "@find the {chance} [that it is not|of not getting|of not picking|of getting anything but] a {sortb} [{item}|one]"
    - *one
    - let: either = (ones + twos) / (ones + twos + threes) as number; second = twos / (ones + twos + threes) as number; rest = (twos + threes) / (ones + twos + threes) as number
      ask:
        either: "@find the {chance} [that it is|of getting|of picking] [either |]a {sorta} or a {sortb} [{item}|one]"
        second: |
          @find the {chance} [that it is|of drawing] a {sortb} [{item}|one]
          @find the {chance} that it is neither a {sorta} nor a {sortc} one
        rest: "@find the {chance} [that it is not a {sorta}|of getting a {sortb} or {sortc}] {item}"

  out of a total:
    kind: probability
    weight: 3.5
    cast: chances
    let: all 8..40, 10..100 by 10; ones 2..all-2; first = ones / all as number; other = (all - ones) / all as number
    scenes:
    - &group
      cast: groups
      tell:
      - |
        there are {all} {members} in a {group}, and {ones} of them {trait}
        [of|out of] the {all} {members} in a {group}, {ones} {trait}
        in a {group} of {all} {members}, {ones} {trait} and the [rest|others] {opposite}
        in a {group}, {ones} of the {members} {trait}
        there are {all} {members} in a {group}, and some of them {trait}
      ask:
        first: |
          @find the {chance} that a {member} [chosen|picked|selected] at random {being}
          one {member} is picked at random. What is the {chance} that this {member} {being}
        other: "@find the {chance} that a [randomly chosen {member}|{member} picked at random] {notbeing}"
    - *group
    - cast: draws
      tell:
      - a {holder} ~[hold|contain|have] {all} {items}
      - "[{ones} of them ^be|exactly {ones} ^be|among them ^be {ones}] {sorta} ones"
      - *pick
      ask: {first: *first, other: "@find the {chance} that it is not a {sorta} one"}
    - tell:
      - a [spinner|wheel|prize wheel] [has|is divided into] {all} equal [sections|parts|sectors]
      - "{ones} of them are [shaded|blue|marked with a star]"
      ask:
        first: "@find the {chance} [that it stops|of landing] on one of those"
        other: "@find the {chance} [that it does not stop|of not landing] on one of those"
    - tell:
      - "[a raffle|a school fair|a charity] ~sell {all} tickets, and one of them will win"
      - "{A} ~[buy|have] {ones} [of them|tickets]"
      ask:
        first: "@find the {chance} that {A} [wins|has the winning ticket]"
        other: "@find the {chance} that {A} does not win"
    - let: above = (all - ones) / all as number
      tell: ["[cards|balls|tiles] numbered from 1 to {all} are mixed up, and one is [drawn|picked] at random"]
      ask:
        above: "@find the {chance} that its number is [greater|more|higher] than {ones}"
        first: "@find the {chance} that its number is {ones} or less"
    - cast: draws
      let: gone 2..ones-1; after = (ones - gone) / (all - gone) as number
      tell:
      - a {holder} ~hold {all} {items}, of which {ones} ^be {sorta} ones
      - "{B} ~[remove|take away] {gone} of the {sorta} ones"
      - then {A} ~pick a {item} at random
      ask: {after: "@find the {chance} that it is a {sorta} one"}

  a die:
    kind: probability
    weight: 0.6
    cast: chances
    let: sides 6, 6, 6, 8, 10, 12, 20; limit 2..sides-1 as label; above = (sides - limit) / sides as number; below = (limit - 1) / sides as number; exact = 1 / sides as number; count sides*2..sides*20 by sides; expected = count / sides
    tell: ["[{A} ~roll|you roll] a fair die with {sides} [sides|faces], numbered from 1 up"]
    ask:
      above: "@find the {chance} of [rolling|getting] a number [greater|higher] than {limit}"
      below: "@find the {chance} of [rolling|getting] a number [less|lower] than {limit}"
      exact: "@find the {chance} of [rolling|getting] the highest number"
      expected: in {count} rolls, how many times would you expect the highest number

  the opposite:
    kind: probability
    weight: 1.2
    cast: chances outcomes
    scenes:
    - let: given 0.05..0.95 by 0.05, 0.02..0.98 by 0.01 as decimal; other = 1 - given as number
      tell: &given ["the {chance} that {happens} is {given}"]
      ask: {other: "@find the {chance} that {fails}"}
    - let: bottom 3..12; given 1/bottom..1-1/bottom by 1/bottom as fraction; other = 1 - given as number
      tell: *given
      ask: {other: "@find the {chance} that {fails}"}
    - let: given 0.05..0.95 by 0.05 as percent; other = (1 - given) * 100
      tell: ["[there is a {given} chance that {happens}|the {chance} that {happens} is {given}]"]
      ask: {other: "[what is the percent chance|as a percentage, what is the {chance}] that {fails}"}
    - cast: draws
      let: given 0.1..0.5 by 0.05 as decimal; more 0.1..0.4 by 0.05 as decimal; other = 1 - given - more as number; either = given + more as number
      tell:
      - a {holder} holds only {sorta}, {sortb} and {sortc} {items}
      - the {chance} of picking a {sorta} one is {given}
      - the {chance} of picking a {sortb} one is {more}
      ask:
        other: "@find the {chance} of picking a {sortc} one"
        either: "@find the {chance} of picking a {sorta} or a {sortb} one"

  experiment:
    kind: probability
    weight: 2.5
    cast: trials
    scenes:
    - let: all 10..100 by 10, 12..60; ones 2..all-2; first = ones / all as number; other = (all - ones) / all as number
      tell: &tried
      - "{A} {attempt} {all} times"
      - "{success} {ones} times"
      ask:
        first: &won "[@find the experimental probability|based on these results, what is the probability|@find the relative frequency] of {wins}"
        other: &lost "[@find the experimental probability|going by this experiment, what is the probability] of {losses}"
    - let: ones 2..40; twos 2..40; first = ones / (ones + twos) as number; other = twos / (ones + twos) as number
      tell:
      - "{A} {attempt} [several times|again and again|many times]"
      - "{success} {ones} times and {failure} {twos} times"
      ask: {first: *won, other: *lost}
    - let: all 10..50 by 5; ones 2..all-2; count all*2..all*10 by all; expected = ones / all * count
      tell: *tried
      ask: {expected: "[at this rate|based on this], how many times would you expect that [to happen |]in {count} {tries}"}

  expected count:
    kind: probability
    weight: 2
    cast: chances
    scenes:
    - cast: risks
      let: bottom 2, 3, 4, 5, 6, 8, 10; given 1/bottom..1-1/bottom by 1/bottom as fraction; count bottom*3..bottom*40 by bottom; expected = given * count; others = (1 - given) * count
      tell: &risk ["the {chance} that a {case} {turns} is {given}"]
      ask: &expect
        expected: "[out of|of] {count} {cases}, how many [would you expect|are expected|are likely] to {turn}"
        others: out of {count} {cases}, how many would you expect not to {turn}
    - cast: risks
      let: given 0.05..0.95 by 0.05 as decimal; count 20..400 by 20; expected = given * count; others = (1 - given) * count
      tell: *risk
      ask: *expect
    - cast: risks
      let: given 0.05..0.95 by 0.05 as percent; count 20..400 by 20; expected = given * count; others = (1 - given) * count
      tell: *risk
      ask: *expect
    - cast: draws
      let: ones 2..9; twos 2..9; times 2..15; count (ones+twos)*times; expected = ones / (ones + twos) * count
      tell:
      - a {holder} ~hold {ones} {sorta} {items} and {twos} {sortb} {items}
      - "{A} ~draw one at random and ~put it back, {count} times @total"
      ask: {expected: "[about |]how many times should {A} expect a {sorta} one"}
    - let: count 10..300 by 10; expected = count / 2
      tell: ["a fair coin is [tossed|flipped] {count} times"]
      ask: {expected: "how many [heads|tails] [would you expect|are expected]"}
    - cast: draws
      let: bottom 3..10; given 1/bottom..1-1/bottom by 1/bottom as fraction; all bottom*2..bottom*8 by bottom; ones = given * all
      tell:
      - there are {all} {items} in a {holder}
      - the {chance} of picking a {sorta} one at random from the {holder} is {given}
      ask: {ones: "how many {sorta} {items} are in the {holder}"}
