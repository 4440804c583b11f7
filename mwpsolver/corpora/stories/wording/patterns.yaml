# Patterns that add or multiply. A term that is drawn, not defined with "=", gives no equation.
tables:
  habits: |
    act; items/item; spans/span; on
    read; pages; days; on
    do; [push-ups|sit-ups|jumping jacks]; days; on
    [run|swim|walk]; laps; weeks; in
    [collect|find]; [shells|cans|leaves|stamps]; days; on
    [sell|bake]; [muffins|pies|cookies]; days; on
    [plant|water]; [trees|seedlings]; weeks; in
    [make|fold]; [bracelets|paper cranes|cards]; weeks; in
    [solve|finish]; [puzzles|problems]; days; on
    score; points; [rounds|games|levels]; in
    [learn|practice]; [words|spellings]; weeks; in
    [sell|deliver]; [tickets|newspapers]; months; in
  designs: |
    items/item; spans/span; whole
    [seats|chairs]; rows; [a theater|a hall|a stadium]
    [cans|boxes|oranges]; rows; [a store display|a market display]
    [tiles|squares|dots|triangles]; [figures|shapes|steps]; [a pattern|a growing pattern]
    [toothpicks|matchsticks|straws]; [figures|designs]; a pattern
    [blocks|cubes|bricks]; towers; [a line of towers|a set of towers]
    [beads|shells]; [strings|necklaces]; a craft project
    [tulips|cabbages|trees]; rows; [a garden|a field]
    [dancers|drummers]; rows; a parade
  growers: |
    items; where; spans/span
    [bacteria|cells]; in a dish; [hours|days]
    [lily pads|water plants]; on a pond; [days|weeks]
    [rabbits|mice]; on an island; [months|years]
    [members|players]; in a club; [months|years]
    [weeds|dandelions]; in a lawn; weeks
    [subscribers|followers]; on a channel; [weeks|months]

stories:
  rising list:
    kind: pattern
    weight: 3
    let: step 2..12, 2..9, 5..50 by 5, 11..25; first 1..20, 2..99 as label; second first+step as label; third second+step as label; fourth third+step as label
    always: first second third fourth
    tell: &list
    - |
      [look at this|here is a|study this|consider the] [number |]pattern: {first}, {second}, {third}, {fourth}
      a [sequence|pattern|number pattern] [begins|starts|goes] {first}, {second}, {third}, {fourth}
      {A} ~[write|say|count|list] the numbers {first}, {second}, {third}, {fourth}[ and ~keep going|, following a rule|]
      the first terms of a sequence are {first}, {second}, {third} and {fourth}
      the [houses on a street|lockers in a hall|pages with a picture|flags along a track] are numbered {first}, {second}, {third}, {fourth}, and so on
    scenes:
    - let: next = fourth + (second - first); gap = second - first
      ask:
        next: &next |
          what [number |]comes next
          @find the next [number|term][ in the pattern|]
          if the pattern continues, what [is|will be] the next number
          which number follows
        gap: "[by how much do the numbers go up each time|what number is added each time|@find the common difference]"
    - let: place 6..15, 10..50 by 5 as label; term = first + (place - 1) * (second - first)
      ask:
        term: |
          @find term [number |]{place}
          [what number is|which number will be] in [position|place] {place}
    - let: place 6..20, 10..50 by 5 as label; term = first + (place - 1) * (second - first)
      ask: {term: "@find the {place}th [number|term] [in|of] the [pattern|sequence]"}

  falling list:
    kind: pattern
    weight: 0.8
    let: step 2..9, 3..15; first step*5+1..step*5+70 as label; second first-step as label; third second-step as label; fourth third-step as label; next = fourth - (first - second); gap = first - second
    always: first second third fourth
    tell: *list
    ask:
      next: *next
      gap: "[by how much do the numbers go down each time|what number is taken away each time]"

  multiplying list:
    kind: pattern
    weight: 1
    let: factor 2, 2, 2, 3, 3, 4, 5, 10; unit 1..9 as label
    always: first second third fourth
    tell: *list
    ask: {next: *next}
    scenes:
    - &growing
      let: first unit as label; second first*factor as label; third second*factor as label; fourth third*factor as label; next = fourth * (second / first)
    - *growing
    - let: first unit*16 as label; second first/2 as label; third second/2 as label; fourth third/2 as label; next = fourth / (first / second)

  list in the question:
    kind: pattern
    weight: 1.2
    let: step 2..12, 5..25; first 1..40 as label; second first+step as label; third second+step as label
    always: first second third
    scenes:
    - let: next = third + (second - first)
      ask:
        next: |
          what [number |]comes next[ in the pattern|]: {first}, {second}, {third}
          @find the next [number|term] in the [sequence|pattern] {first}, {second}, {third}
          [continue|complete] the pattern: {first}, {second}, {third}, ___.
          {A} is skip counting: {first}, {second}, {third}. What number will {he} say next
    - let: fifth third+step*2 as label; missing = third + (second - first)
      always: fifth
      ask:
        missing: |
          @find the missing number[ in the pattern|]: {first}, {second}, {third}, ___, {fifth}
          what number goes in the blank: {first}, {second}, {third}, __, {fifth}

  told by a rule:
    kind: pattern
    weight: 3
    let: first 2..30; step 2..9, 2..15; place 4..12, 5..30 as label
    scenes:
    - &habit
      cast: habits
      let: term = first + (place - 1) * step
      tell:
      - |
        {A} ~{act} {first} {items} {on} [the first {span}|{span} 1]
        {on} [the first {span}|{span} 1], {A} ~{act} {first} {items}
      - |
        [each|every] {span} [after that |]{A} ~{act} {step} more [{items} |]than [the {span} before|{on} the previous {span}]
        the number [of {items} |]~[go up|increase|grow] by {step} [each|every] {span}
      ask: {term: "how many {items} [~do|will] {A} {act} {on} {span} {place}"}
      aside: |
        {A} ~be {age} years old
        {B} ~{act} {some} {items} @per {span}
    - *habit
    - cast: designs
      let: term = first + (place - 1) * step
      tell:
      - in {whole}, [the first {span}|{span} 1] ~have {first} {items}
      - |
        [each|every] [new |]{span} ~have {step} more [{items} |]than the one before[ it|]
        {step} {items} ^be added for each new {span}
      ask: {term: "how many {items} [^be in {span} {place}|~do {span} {place} have]"}
    - cast: designs
      let: top first+place*step; term = top - (place - 1) * step
      tell:
      - in {whole}, [the first {span}|{span} 1] ~have {top} {items}
      - "[each|every] {span} ~have {step} fewer [{items} |]than the one before[ it|]"
      ask: {term: "how many {items} ^be in {span} {place}"}
    - let: term = first + (place - 1) * step
      tell:
      - "[a pattern starts at|the first term of a sequence is|a number pattern begins with] {first}"
      - "[the rule is to add {step}|each term is {step} more than the one before|it goes up by {step} each time]"
      ask: {term: "@find term [number |]{place}"}
    - let: term = first + place * step
      tell:
      - |
        a [plant|sunflower|bean stalk|seedling] is {first} cm tall[ now| today|]
      - it grows {step} cm [each|every|a] week
      ask: {term: "how [tall|many centimeters tall] will it be [after|in] {place} weeks"}
    - let: saved 5..60 as money; added 2..15 as money; term = saved + (place - 1) * added as money
      tell:
      - "{A} ~save {saved} in [week 1|the first week]"
      - each week {A} ~save {added} more than the week before
      ask: {term: "how much ~do {A} save in week {place}"}
    - cast: habits
      let: term first+(place-1)*step; reached = (term - first) / step + 1
      tell:
      - "{A} ~{act} {first} {items} {on} {span} 1"
      - each {span} {A} ~{act} {step} more than the {span} before
      ask: {reached: "{on} which {span} ~do {A} {act} {term} {items}"}
    - let: term = first + place * step
      tell: ["{A} ~start at {first} and ~count on by {step} each time"]
      ask: {term: "what number ~do {A} reach after {place} [jumps|steps]"}

  told by examples:
    kind: pattern
    weight: 3
    let: step 2..9, 2..15; first 2..25; second first+step; third second+step; place 5..12 as label; next = third + (second - first); term = first + (place - 1) * (second - first)
    always: first second third
    scenes:
    - cast: habits
      tell:
      - |
        {A} ~{act} {first} {items} {on} {span} 1, {second} [{items} |]{on} {span} 2[,|] and {third} [{items} |]{on} {span} 3
        {A} ~{act} {first} {items} {on} the first {span}, {second} {on} the second[ {span}|] and {third} {on} the third
        {on} the first {span} {A} ~{act} {first} {items}. {on} the second {span} {A} ~{act} {second}, and {on} the third {span} {third}
      ask:
        next: "[if the pattern continues|if this goes on|following this pattern], how many {items} will {A} {act} {on} the [next|fourth] {span}"
        term: "[if the pattern continues|at this rate|if {A} keeps to this pattern], how many {items} will {A} {act} {on} {span} {place}"
      aside: "{A} ~be {age} years old"
    - cast: designs
      tell:
      - |
        in {whole}, the first {span} ~have {first} {items}, the second ~have {second} and the third ~have {third}
        {span} 1 of {whole} ~have {first} {items}, {span} 2 ~have {second} {items}, and {span} 3 ~have {third} {items}
        there ^be {first} {items} in the first {span}, {second} in the second {span} and {third} in the third {span}
      ask:
        next: "[if the pattern continues, |]how many {items} will [the next {span} have|be in the fourth {span}]"
        term: "[if the pattern continues, |following the pattern, ]how many {items} will [{span} {place} have|be in {span} {place}]"
    - cast: habits
      let: friday = third + 2 * (second - first)
      tell: ["{A} ~{act} {first} {items} on Monday, {second} on Tuesday and {third} on Wednesday"]
      ask:
        next: if the pattern continues, how many [{items} |]will {A} {act} on Thursday
        friday: if the pattern continues, how many [{items} |]will {A} {act} on Friday

  doubling:
    kind: pattern
    weight: 2.2
    let: first 2..12, 5..50 by 5
    scenes:
    - cast: growers
      let: count 2..6; term = first * 2 ^ count
      tell:
      - there are {first} {items} {where}
      - "[the number|their number|the number of {items}] doubles [every|each] {span}"
      ask: {term: "how many [{items} |]will there be [after|in] {count} {spans}"}
    - cast: growers
      let: count 2..4; term = first * 3 ^ count
      tell:
      - "[at first|at the start|today] there are {first} {items} {where}"
      - the number triples [every|each] {span}
      ask: {term: "how many [{items} |]will there be after {count} {spans}"}
    - cast: habits
      let: factor 2, 2, 2, 3 as times; place 3..6 as label; term = first * factor ^ (place - 1); third = first * factor * factor
      tell:
      - "{A} ~{act} {first} {items} {on} [{span} 1|the first {span}]"
      - each {span} [after that |]{A} ~{act} {factor} as many as the {span} before
      ask:
        term: how many {items} ~do {A} {act} {on} {span} {place}
        third: how many {items} ~do {A} {act} {on} the third {span}
    - cast: habits
      let: factor 2, 2, 3; second first*factor; third second*factor; next = third * (second / first)
      always: first second third
      tell: ["{A} ~{act} {first} {items} {on} the first {span}, {second} {on} the second and {third} {on} the third"]
      ask: {next: "if the pattern continues, how many [{items} |]will {A} {act} {on} the [next|fourth] {span}"}
    - cast: designs
      let: factor 2, 2, 3; second first*factor; third second*factor; next = third * (second / first)
      always: first second third
      tell: ["in {whole}, {span} 1 ~have {first} {items}, {span} 2 ~have {second} and {span} 3 ~have {third}"]
      ask: {next: "how many {items} will the next {span} have"}
