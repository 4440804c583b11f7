# Each entry lists ways to word one kind of fact. Plain stories use only the lines without a "+",
# and so does a fact whose number is 1 or vague.
#   {A} {a} {A's}       the first owner as a subject, an object and a possessive; likewise B and C
#   {he} {his} {they}   the first owner again, and all the owners
#   {at A} {P}          "on the shelf", and the person who moves things
#   {owners} {everywhere} {kinds}   lists of all the owners, places and things
#   {n} {m} {n times}   the numbers
#   {things} {others}   the first and the last thing; {items} and {other items} agree with {n}
#   ~verb ^verb %verb   agrees with the owner, is plural, and is singular
#   [this|that] @phrase as in the wording of `generated`
# A is the giver, or has more. In an entry that ends in "kinds", one owner has two things. In one that
# ends in "mixed", both the owners and the things differ.

about the past: [ask start, ask gain, ask loss, ask transfer]
fractions: {2: [half], 3: [a third, one third], 4: [a quarter, one fourth]}

# "_" is the clause. A line without it goes between the subject and the verb.
times:
  next plain: |
    then
    then
    then, _
    then _
    [later|next|after that|afterwards], _
  next: |
    then
    later
    then _
    [later|next|after that|afterwards|later on|soon after|a little later|after a while], _
    [the next day|later that day|some time later|a while later|following this], _
  now: |
    now
    now
    now _
    _ now
    [after that|after this|at this point], _
  by then: |
    then
    [after that|after this|at that point|afterwards], _
  left: _ left
  left now: |
    _ left
    now _ left
  at first: |
    [at first|to begin with|at the start|in the beginning|initially], _
    _ [at first|to begin with|to start with]
  asked now: "[now|now|now|now|in the end|at the end|after that]"
  asked past: "[in the end|at the end|after all this]"
  asked left: "[left|left|remaining]"
  asked start: "@first"

people:
  have: |
    {A} ~have {n} {items}
    {A} ~have {n} {items}
    {A} ~[have|have|have|own|own|possess] {n} {items}
    + {A} ~[have|own] [a total of|exactly] {n} {things}
    + {A} ~have {n} {things} [at home|in all]
    + {A} ~have a [collection|supply] of {n} {things}
    + the number of {things} [that |]{A} ~have %be {n}
    + {n} {things} ^belong to {a}
  start: |
    {A} ~have {n} {items} @first
    [before that|at first|originally|to begin with], {A} ~have {n} {items}
    + {A} ~start [out |]with {n} {items}
  transfer: |
    {A} ~{give} {b} {n} {items}
    {A} ~{give} {b} {n} {items}
    {A} ~{give} {n} {items} to {b}
    {B} ~{take} {n} {items} from {a}
    {B} ~{take} {n} {items} from {a}
    + {A} ~{give} {n} of {his} {things} to {b}
    + {A} ~{give} {b} {n} of {his} {things}
    + {B} ~[take|buy|get] {n} of {A's} {things}
    + {B} ~be [given|handed|sent] {n} {items} by {a}
    + {n} {things} ^be [given|handed|passed|sold] to {b} by {a}
    + {n} of {A's} {things} ^[go|be given] to {b}
    + {A} ~[surprise {b} with|present {b} with|reward {b} with] {n} {items}
    + {A} ~[donate|deliver|hand over|give away] {n} {items} to {b}
    + {B} ~[accept|win|collect|obtain|purchase] {n} {items} from {a}
    + {B} ~[get|receive] {n} {items} as a [gift|present] from {a}
    + {A} ~give {b} {n} {items} [as a gift|as a present|to keep|for helping out]
    + from {a}, {B} ~{take} {n} {items}
    + {A} ~agree to let {b} have {n} {items}
    + {B} ~ask {a} for {n} {things} and ~get them
  gain: |
    {A} ~{gain} {n} [more |]{items}
    {A} ~{gain} {n} [more |]{items}
    + {A} ~[get|receive|buy] {n} [more |]{items}
    + {A} ~{gain} [another {n}|{n} extra|{n} additional] {things}
    + {A} ~be given {n} [more |]{items}
    + [someone|a visitor|a teacher|a shopkeeper] %give {a} {n} [more |]{items}
    + {A} ~[get|receive] {n} [more |]{items} [as a gift|as a prize|from a visitor]
    + {A} ~go [out|to the market|to town] and ~buy {n} [more |]{items}
    + {A} ~add {n} [more |]{things} to {his} [collection|supply]
  loss: |
    {A} ~{lose} {n} {items}
    + {A} ~{lose} {n} of {his} {things}
    + {A} ~{lose} {n} {items}
    + {A} ~give {n} {items} to [a visitor|a teacher|a school|charity]
    + {A} ~[have to|decide to] [sell|give away|part with] {n} {items}
    + [someone|a visitor|a customer] %[take|buy] {n} of {A's} {things}
    + {A} ~get rid of {n} {items}
  mishap: "{n} of {A's} {things} {mishap}"
  mishap of them: &mishap_of_them "{n} of [them|them|these|the {things}] {mishap}"
  idle: |
    {n} of {A's} {things} {trait}
    + of {A's} {things}, {n} {trait}
    + {A} ~[notice|see|say] that {n} of {his} {things} {trait}
    + {A} ~[like|count|look at|take a photo of|take a close look at|admire] {n} of {his} {things}
    + {n} of the {things} that {A} ~have {trait}
  idle of them: &idle_of_them |
    {n} of them {trait}
    {n} of [them|these|those|the {things}|these {things}] {trait}
    + [of these|of those|among them], {n} {trait}
  aside: |
    {A} ~[like|love|enjoy] [math|music|drawing|long walks|rainy days|counting things]
    {A} ~live [near the park|in a small town|by the sea|next to the school]
    {A} ~live {n} [miles|blocks|kilometers|minutes] from [school|town|the station]
    {A} ~have {n} [cousins|uncles|nieces|pen pals]
    it %be a [sunny|cold|busy|quiet|rainy] [day|morning|Saturday|afternoon]
    + {A} ~be [getting ready for a party|tidying up|in a good mood|planning a fair|on vacation]
    + {A} ~spend {n} minutes [on the bus|in the garden|on the phone]
    + {A} ~[take the number {n} bus|live at number {n} Mill Lane|get up {n} minutes early]
    + {A} ~[like|love] {things} [very much|a lot|more than anything]
    + {A} ~keep careful count of {his} {things}
    + [the market|the fair|the school] %be {n} [miles|blocks|minutes] away
  packs: |
    {A} ~[buy|get|receive] {n} {boxes} of {things} with {m} {things} in each [{box}|{box}|]
    {A} ~[buy|get|receive] {n} {boxes} [of|that each ^hold|, each with|, each containing] {m} {things}
    + {A} ~[buy|get] {m} {things} a day for {n} days
    + {n} [visitors|teachers|guests] each ^give {a} {m} {things}
  handout: |
    {A} ~give {m} {things} to each of {n} [visitors|children|guests|students]
    {A} ~give {n} [visitors|children|guests|students] {m} {things} each
    + {A} ~{lose} {m} {things} [a|every|each] day for {n} days
  part loss: |
    {A} ~{lose} {n} of {his} {things}
    + {A} ~give {n} of {his} {things} to [charity|a school|a visitor]
  differ: |
    {A} ~have {n} more {items} than {b}
    {B} ~have {n} @fewer {items} than {a}
    {A} ~have {n} more {items} than [{b}|{b}|{B} ~have|{B} ~do]
    {B} ~have {n} fewer {items} than [{a}|{a}|{A} ~have|{A} ~do]
    + {A} ~[have|own] {n} {items} more than {b}
    + {B} ~[have|own] {n} {items} [fewer|less] than {a}
    + compared [to|with] {b}, {A} ~have {n} more {things}
    + compared [to|with] {a}, {B} ~have {n} fewer {things}
    + the number of {things} [that |]{A} ~have %be {n} [more|greater] than the number [of {things} |][that |]{B} ~have
    + the number of {things} [that |]{B} ~have %be {n} [less|fewer] than the number [of {things} |][that |]{A} ~have
    + {B} would need {n} more {things} to have as many as {a}
    + {A's} {things} ^outnumber those of {b} by {n}
  differ kinds: |
    {A} ~have {n} more {items} than {others}
    {A} ~have {n} @fewer {other items} than {things}
    + {A} ~[have|own] {n} more {things} than {he} ~have {others}
    + the number of {others} [that |]{A} ~have %be {n} less than the number of {things}
    + {A's} {things} ^outnumber {his} {others} by {n}
  differ mixed: |
    {A} ~have {n} more {items} than {B} ~have {others}
    {B} ~have {n} fewer {other items} than {A} ~have {things}
    + the number of {things} [that |]{A} ~have %be {n} more than the number of {others} [that |]{B} ~have
    + the number of {others} [that |]{B} ~have %be {n} less than the number of {things} [that |]{A} ~have
  times: |
    {A} ~have {n times} as many {items} as [{b}|{b}|{b}|{B} ~have|{B} ~do]
    {A} ~have {n times} [as many {items} as|as many {items} as|the number of {things} that] {B} ~have
    + {A} ~own {n times} as many {items} as {b}
    + the number of {things} [that |]{A} ~have %be {n times} the number [of {things} |][that |]{B} ~have
    + compared [to|with] {b}, {A} ~have {n times} as many {things}
  times kinds: |
    {A} ~have {n times} as many {things} as {others}
    + the number of {things} [that |]{A} ~have %be {n times} the number of {others}
  times mixed: |
    {A} ~have {n times} as many {things} as {B} ~have {others}
    the number of {things} [that |]{A} ~have %be {n times} the number of {others} [that |]{B} ~have
  part: |
    {A} ~have {n} as many {items} as [{b}|{b}|{B} ~have|{B} ~do]
    + {A} ~[own|have only] {n} as many {items} as {b}
    + the number of {things} [that |]{A} ~have %be {n} of the number [that |]{B} ~have
  part kinds: "{A} ~have {n} as many {things} as {others}"
  part mixed: "{A} ~have {n} as many {things} as {B} ~have {others}"
  same: |
    {A} ~have [as many|just as many|the same number of] {things} as {b}
    + {owners} ^have [the same number|equal numbers] of {things}
  sum: |
    {A} ~have as many {things} as {b} and {c} [together|combined|put together]
  together: |
    {owners} ^have {n} {items} @together
    [together|altogether|in total], {owners} ^have {n} {items}
    + {owners} ^[have|own] a [combined |]total of {n} {things}
  together kinds: |
    {A} ~have {n} {kinds} [in all|altogether|in total]
    + {A} ~have a total of {n} {kinds}
  rate: |
    each of {A's} {boxes} %[hold|contain|have] {n} {things}
    @each {box} [that |]{A} ~have %[hold|contain] {n} {things}
    {A} ~have {n} {things} [in each|in every|per] {box}
    there ^be {n} {things} in each of {A's} {boxes}
    + {A} ~keep [all |]{his} {things} in {boxes}, [with |]{n} [in each|to a {box}|per {box}]
    + {A's} {things} ^be [all |]in {boxes} of {n}
    + {A's} {boxes} ^[hold|contain] {n} {things} [each|apiece]
  vague rate: |
    each of {A's} {boxes} %[hold|contain] the same number of {things}
    {A} ~keep {his} {things} in {boxes}, with the same number in each
  ask have: |
    how many {items} ~do {A} have {when}
    how many {things} ~do {A} have {when}
    how many {things} ~do {A} [have|have|have|own|possess] {when}
    + how many {items} ~do {A} have {when}
    + [what is|find|work out|calculate] the number of {things} [that |]{A} ~have {when}
    + [find|work out|can you tell|can you work out] how many {things} {A} ~have {when}
  ask start: |
    how many {things} ~do {A} have @first
    + how many {items} ~do {A} [start|begin|start out] with
    + [what is|find] the number of {things} [that |]{A} ~have @first
  ask gain: "how many {things} ~do {A} {gain}"
  ask loss: "how many {things} ~do {A} {lose}"
  ask transfer: |
    how many {things} ~do {A} {give} [to |]{b}
    how many {things} ~do {B} {take} from {a}
  ask rate: |
    how many {things} ^be [there |]in each of {A's} {boxes} {when}
    how many {things} %do each of {A's} {boxes} [hold|contain] {when}
  ask differ: |
    how many more {things} ~do {A} have than {b} {when}
    how many fewer {things} ~do {B} have than {a} {when}
    + how many more {things} than {b} ~do {A} have {when}
    + what %be the difference between the numbers of {things} that {owners} ^have {when}
    + how many more {things} would {B} need {when} to have as many as {a}
  ask differ kinds: |
    how many more {things} than {others} ~do {A} have {when}
    how many fewer {others} than {things} ~do {A} have {when}
    + how many more {things} ~do {A} have than {others} {when}
  ask total: |
    how many {things} ^do {owners} have @together {when}
    how many {things} ^do {owners} have [in all|altogether|in total|together] {when}
    + [what is|find] the [total|combined] number of {things} [that |]{owners} ^have {when}
    + [together|altogether|in all], how many {things} ^do {owners} have {when}
    if {owners} ^[put together|combine|pool|add up] all the {things} {they} ^have {when}, how many [{things} |]^be there
  ask total kinds: |
    how many {kinds} ~do {A} have [in all|altogether|in total] {when}
    + [what is|find] the total number of {kinds} [that |]{A} ~have {when}
  ask everyone: |
    how many {things} ^do {they} have [in all|altogether|in total|together|combined] {when}
    how many {things} %do everyone have [in all|altogether|in total|together] {when}
    + how many {things} ^be there [in all|altogether|in total] {when}
  ask category kinds: |
    how many {category} ~do {A} have @total {when}
    + [what is|find] the total number of {category} [that |]{A} ~have {when}
  ask category mixed: |
    how many {category} ^do {owners} have @together {when}
    + [what is|find] the total number of {category} [that |]{owners} ^have {when}
  ask share: |
    {A} then ~[share|divide|split] all {his} {things} @equally among {n} [children|guests|students|visitors]. how many {things} %do each of them get
    if {A} then ~[pack|put] all {his} {things} into {boxes} of {n}, how many {boxes} ~do {he} fill
    + {A} then ~[put|pack|sort] all {his} {things} @equally into {n} {boxes}. how many ^[go|be] in each {box}
    + finally, {A} ~give all {his} {things} away, {n} to each [child|guest|visitor]. how many people ^get {things}
  ask rest: "how many of {A's} {things} ^be not {trait}"

places: &places
  have: |
    there ^be {n} {items} {at A}
    there ^be {n} {items} {at A}
    {n} {items} ^be {at A}
    + {at A} there ^be {n} {items}
    + the number of {things} {at A} %be {n}
  start: "[at first|before that|to begin with], there ^be {n} {items} {at A}"
  transfer: |
    {P} ~[move|carry|take|shift] {n} {items} from {a} to {b}
    {n} {items} ^be [moved|taken] [from {a} to {b}|to {b} from {a}]
    + {P} ~take {n} {items} from {a} and ~put them {at B}
    + {P} ~put {n} of the {things} from {a} {at B}
  gain: |
    {P} ~[put|place] {n} [more |]{items} {at A}
    {n} [more |]{items} ^be [put|placed] {at A}
    + {P} ~[add|bring] {n} [more |]{items} to {a}
  loss: |
    {P} ~[take|remove] {n} {items} from {a}
    {n} {items} ^be [taken|removed] from {a}
    + {P} ~[take away|sell|give away] {n} of the {things} {at A}
  mishap: "{n} of the {things} {at A} {mishap}"
  mishap of them: *mishap_of_them
  idle: "{n} of the {things} {at A} {trait}"
  idle of them: *idle_of_them
  aside: |
    it %be a [sunny|cold|busy|quiet|rainy] [day|morning|Saturday|afternoon]
    {P} ~[be counting|look at|keep track of] the {things}
    {P} ~[count|watch|look at] the {things} for {n} minutes
  differ: |
    there ^be {n} more {items} {at A} than {at B}
    there ^be {n} fewer {items} {at B} than {at A}
    + {A} ~have {n} more {items} than {b}
    + {B} ~have {n} fewer {items} than {a}
  differ kinds: |
    there ^be {n} more {items} than {others} {at A}
    there ^be {n} fewer {other items} than {things} {at A}
    + {at A}, the {things} ^outnumber the {others} by {n}
  times: |
    there ^be {n times} as many {things} {at A} as {at B}
    + {A} ~have {n times} as many {things} as {b}
  times kinds: "there ^be {n times} as many {things} as {others} {at A}"
  part: "there ^be {n} as many {things} {at A} as {at B}"
  part kinds: "there ^be {n} as many {things} as {others} {at A}"
  same: "there ^be [just |]as many {things} {at A} as {at B}"
  sum: "there ^be as many {things} {at A} as {at B} and {at C} [together|combined]"
  together: "[altogether|in all|in total], there ^be {n} {things} {everywhere}"
  together kinds: "there ^be {n} {kinds} {at A} [in all|altogether|in total]"
  ask have: |
    how many {things} ^be [there |]{at A} {when}
    + [what is|find] the number of {things} {at A} {when}
  ask start: "how many {things} ^be [there |]{at A} @first"
  ask gain: "how many {things} ^be [put|placed] {at A}"
  ask loss: "how many {things} ^be [taken|removed] from {a}"
  ask transfer: "how many {things} ^be moved from {a} to {b}"
  ask differ: |
    how many more {things} ^be [there |]{at A} than {at B} {when}
    how many fewer {things} ^be [there |]{at B} than {at A} {when}
  ask differ kinds: |
    how many more {things} than {others} ^be [there |]{at A} {when}
    how many fewer {others} than {things} ^be [there |]{at A} {when}
  ask total: "how many {things} ^be [there |]{everywhere} [in all|altogether|in total] {when}"
  ask total kinds: "how many {kinds} ^be [there |]{at A} [in all|altogether|in total] {when}"
  ask everyone: "how many {things} ^be there [in all|altogether|in total] {when}"
  ask category kinds: "how many {category} ^be [there |]{at A} @total {when}"
  ask category mixed: "how many {category} ^be [there |]{everywhere} [in all|altogether] {when}"
  ask rest: "how many of the {things} {at A} ^be not {trait}"

crowds:
  <<: *places
  transfer: |
    {n} {items} ^{give} [from {a} to {b}|from {a} to {b}|to {b} from {a}]
    + {n} of the {things} {at A} ^{give} to {b}
    + {n} {things} ^leave {a} and ^{give} to {b}
  gain: |
    {n} [more |]{items} ^{gain} {at A}
    + {n} more {items} ^[come to {a}|join the ones {at A}]
  loss: |
    {n} {items} ^{lose} {a}
    + {n} of the {things} {at A} ^[leave|go away]
  ask gain: "how many {things} ^{gain} {at A}"
  ask loss: "how many {things} ^{lose} {a}"
  ask transfer: "how many {things} ^{give} from {a} to {b}"
