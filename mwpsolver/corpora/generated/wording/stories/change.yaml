# A holding defines `start`, events turn it into `end`, and an ending does something with that.
parts:
  holding:
  - let: start low..high
    tell:
    - |
      {A} ~have {start} {items}
      {A} ~have {start} {items} [in a {box}|at home|@first]
      {A} ~[start|begin] [the day |the week |]with {start} {items}
      there ^be {start} {items} in {A}'s {box}
      at first, {A} ~have {start} {items}
      {A} ~have [some|a number of|a few|several] {items}
      {A} ~have a {box} of {items}
    ask:
      start: |
        how many {items} did {A} have @first
        how many [{items} |]did {A} [start|begin] with
        how many [{items} |]did {A} have [before|@first|before that]
        @find the number of {items} that {A} had @first

  hidden_holding:
  - let: packs 2..9; size 3..12, 10..30 by 5; start = packs * size
    tell:
    - |
      {A} ~[have|buy] {packs} {boxes} of {size} {items}[| each]
      {A} ~have {packs} {boxes} with {size} {items} in each[| {box}]
      {A} ~have {packs} {boxes} of {items}
      {A} ~have some {boxes} of {items}
    - |
      @each {box} ~[hold|contain|have] {size} {items}
      there ^be {size} {items} in @each {box}
      each {box} ~hold the same number
    ask:
      size: how many {items} were in each {box} @first
      packs: how many {boxes} did {A} have @first
  - let: ones low..high; twos low..high; start = ones + twos
    tell:
    - |
      {A} ~have {ones} {sort} {items} and {twos} {othersort} [{items}|ones]
      {A} ~have {ones} {items} in one {box} and {twos} in another
      {A} ~get {ones} {items} from {C} and {twos} [{items} |]from a neighbor
      {A} ~collect {ones} {items} {when} and {twos} {later}
  - let: theirs low..high; extra 2..high; start = theirs + extra
    tell:
    - |
      {C} ~have {theirs} {items}
    - |
      {A} ~have {extra} more {items} than {C}
      {C} ~have {extra} fewer {items} than {A}
  - let: theirs low..high; short 2..theirs; start = theirs - short
    tell:
    - |
      {C} ~have {theirs} {items}
    - |
      {A} ~have {short} @fewer {items} than {C}
      {C} ~have {short} more {items} than {A}
  - let: theirs 3..25; factor 2, 2..6 as times; start = theirs * factor
    tell:
    - |
      {C} ~have {theirs} {items}
    - |
      {A} ~have {factor} as many [{items} |]as {C}
  - let: dozens 2..8; start = dozens * 12
    tell:
    - |
      {A} ~[have|buy] {dozens} dozen {items}
  - let: span 2..9; daily 2..15; start = span * daily
    tell:
    - |
      {A} ~[collect|get] {daily} {items} @per day for {span} days
      for {span} weeks, {A} ~[collect|get] {daily} {items} @per week

  event:
  - let: got low..high; end = start + got
    tell:
    - |
      @then{A} ~{gain} {got} more[| {items}]
      @then{A} ~{gain} another {got}[| {items}]
      {B} ~[give|bring|send|hand] {him} {got} [more|more {items}|{items}]
      @then{A} ~[get|receive] {got} [more |]{items} [from {B}|as a gift|for {his} birthday]
      {A} ~be given {got} more[| by {B}]
      {A} ~[take|borrow] {got} {items} from {B}
      {A} ~add {got} {items} to {his} [collection|pile]
      @then{A} ~{gain} some more
      {B} ~give {him} [some|a few] more[| {items}]
    ask:
      got: |
        how many [more |]{items} did {A} [get|gain]
        how many [{items} |]were added
  - let: got low..high; end = start + got
    tell:
    - |
      @then{B} ~give {him} {got} [more|more {items}|{items}]
      {A} ~get {got} more from {B}
      {B} ~give {him} some more
      {A} ~get some more {items} from {B}
    ask:
      got: |
        how many [{items} |]did {B} give [{him}|to {A}]
        how many {items} did {A} [get|receive] from {B}
  - &loss
    let: lost 2..start; end = start - lost
    tell:
    - |
      @then{A} ~{lose} {lost} [of them|{items}|of the {items}|of {his} {items}]
      @then{A} ~{lose} {lost}
      @then{A} ~{lose} [some|some of them|a few of them|several]
    ask:
      lost: how many [{items} |]did {A} {lose}
  - *loss
  - let: lost 2..start; end = start - lost
    tell:
    - |
      @then{A} ~[give|lend|hand|pass] {lost} [of them |{items} |]to {B}
      {A} ~give {B} {lost} [of them|{items}]
      {B} ~[take|borrow|get] {lost} [of them|of the {items}|{items} from {him}]
      @then{A} ~give some [of them |]to {B}
      {B} ~take some of them
    ask:
      lost: |
        how many [{items} |]did {A} give [to |]{B}
        how many {items} did {B} [get|take|receive]

  events:
  - let: got low..high; lost 2..start; end = start + got - lost
    tell:
    - |
      {A} ~{gain} {got} more and [then |]~{lose} {lost}[| {items}]
      @then{A} ~{gain} {got} more[| {items}]
      {B} ~give {him} {got} more
      @then{A} ~{gain} some more
    - |
      @then{A} ~{lose} {lost} [{items}|of them]
      @then{A} ~{lose} some
    ask:
      lost: how many [{items} |]did {A} {lose}
      got: how many more {items} did {A} get
  - let: lost 2..start; got low..high; end = start - lost + got
    tell:
    - |
      {A} ~{lose} {lost} [of them |][and|but then|and then] ~{gain} {got} [more|new ones]
      {A} ~{lose} {lost} [{items}|of them]
      {A} ~{lose} some of them
    - |
      @then{A} ~{gain} {got} [more|new ones|new {items}]
      @then{A} ~{gain} some new ones
    ask:
      lost: how many [{items} |]did {A} {lose}
      got: how many new {items} did {A} {gain}
  - let: lost 2..start/2; gone 2..start/2; end = start - lost - gone
    tell:
    - |
      {A} ~give {lost} [{items} |]to {B} and {gone} to [a neighbor|a teacher|the school]
      {A} ~{lose} {lost} {when} and {gone} [more |]{later}
      {A} ~give {lost} [of them |]to {B}
      {A} ~give some to {B}
    - |
      @then{A} ~{lose} [another |]{gone}
      {A} also ~{lose} {gone} {items}
    ask:
      lost: how many {items} did {A} give to {B}
  - let: got low..high; more low..high; end = start + got + more
    tell:
    - |
      {A} ~{gain} {got} more {when} and {more} more {later}
      {B} ~give {him} {got} [more|{items}]
      {B} ~give {him} some more
    - |
      @then{A} ~{gain} [another {more}|{more} more]
    ask:
      got: how many {items} did {B} give {him}
  - let: bought 2..8; content 3..12; end = start + bought * content
    tell:
    - |
      @then{A} ~[buy|get] {bought} [more |]{boxes} [of {content} {items}|with {content} {items} in each]
      {bought} friends each ^give {him} {content} more
      {A} ~{gain} {content} more @each day for {bought} days
      @then{A} ~buy some new {boxes} of {content} {items} each
      @then{A} ~buy {bought} new {boxes}, each with the same number of {items}
    ask:
      bought: how many new {boxes} did {A} buy
      content: how many {items} were in each new {box}
  - let: takers 2..8; portion 2..start/takers; end = start - takers * portion
    tell:
    - |
      @then{A} ~give {portion} [{items} |]to each of [{his} |]{takers} @kids
      {A} ~give {takers} friends {portion} {items} each
      {A} ~{lose} {portion} {items} @per day for {takers} days
      {A} ~give {portion} {items} to each of {his} friends
      {A} ~give the same number of {items} to each of {takers} friends
    ask:
      takers: how many friends did {A} give {items} to
      portion: how many {items} did each friend get
  - let: share 1/2, 1/2, 1/3, 1/4, 1/5, 2/3, 3/4 as part; end = start - start * share
    tell:
    - |
      @then{A} ~{lose} {share} of [them|the {items}|{his} {items}]
      {A} ~give {share} of them to {B}

  ending:
  - tell:
    - |
      now {A} >have {end}[| {items}]
      {A} now >have {end} {items}
      [in the end|after that|finally], {A} ~have {end} {items}
      {A} ~end up with {end}[| {items}]
      [this|that] ~leave {him} with {end} {items}
    ask:
      end: |
        how many {items} does {A} have now
        how many [{items} |]~do {A} have [now|then|in the end|after that]
        how many {items} ~do {A} [end up with|have at the end]
        how many {items} [has {A} got now|will {A} have]

  further:
  - let: people 2..9; each = end / people
    tell:
    - |
      {A} then ~[share|divide|split] all {his} {items} @equally [among|between] {people} @kids
      {A} ~hand out the {items} {he} now ~have @equally to {people} friends
      {A} then ~share all {his} {items} equally among some friends
    - |
      each of them ~get {each}[| {items}]
    ask:
      each: |
        how many [{items} |]~do each [of them|person|one] [get|receive]
        how many {items} ~do {A} give to each of them
      people: how many people ^get {items} in the end
  - let: each 2..12; filled = end / each
    tell:
    - |
      {A} then ~[put|pack|sort] all {his} {items} into [bundles|groups|piles|sets] of {each}
    ask:
      filled: how many of these [~can {A} make|~do {A} make|^be there]
  - let: price 2..9 as money; takings = end * price as money
    tell:
    - |
      {A} then ~sell all {his} {items} [for|at] {price} [each|apiece]
    ask:
      takings: how much [money |]~do {A} [make|earn|get|receive]
  - let: goal end+2..end+high; needed = goal - end
    tell:
    - |
      {A} ~[want|need] to have {goal} {items} @total
    ask:
      needed: how many more [{items} |]~do {A} [still |]need

  remainder:
  - let: lost 2..start-1; rest = start - lost
    tell:
    - |
      {A} ~[keep|save] {lost} [of them|{items}]
      {A} ~{lose} {lost} [of them|{items}]
      {lost} of them ^be [damaged|no good|spoiled] and ^be thrown away

stories:
  one event:
    kind: change
    weight: 4
    parts: holding event ending
    cast: things
    aside: &others |
      {C} ~have {some} {items}
      {A} [also |]~have {some} {items2}
      {C} ~{gain} {some} {items}
      {A} ~{gain2} {some} {items2}
      {A} ~give {few} {items2} to {C}
      {C} ~{lose2} {some} {items2}
  two events: {kind: change, weight: 4, parts: holding events ending, cast: things, aside: *others}
  derived start: {kind: multi-step, weight: 5.1, parts: hidden_holding event ending, cast: things, aside: &unrelated "{A} also ~have {some} {items2}"}
  derived start and events: {kind: multi-step, weight: 1.7, parts: hidden_holding events ending, cast: things}
  event and more: {kind: multi-step, weight: 2.5, parts: holding event further, cast: things, aside: *unrelated}
  long chain: {kind: multi-step, weight: 1.7, parts: hidden_holding event further, cast: things}

  what is left:
    kind: change
    weight: 2.5
    parts: holding
    cast: things
    let: lost 2..start; left = start - lost
    tell:
    - |
      {A} ~{lose} {lost} [of them|{items}]
      {A} ~give {lost} [{items} |]to {B}
      {lost} of [them|the {items}] ^[go missing|get lost|fall out]
      {B} ~[take|buy] {lost} of them
      after giving {lost} to {B}, {A} ~have {left} left
      {A} ~{lose} some of them
    - |
      {A} ~have {left} [{items} |]left
      [only |]{left} {items} ^[remain|be left]
      {A} still ~have {left}
    ask:
      left: |
        how many {items} ~do {A} have left
        how many [{items} |]^[be left|remain|be remaining]
        how many [{items} |]~do {A} still have
        how many {items} will [{A} have|be] left
      lost: how many {items} [are gone|did {A} {lose}]
    aside: *others

  the rest:
    kind: multi-step
    weight: 2.5
    parts: holding remainder
    cast: things
    aside: *others
    scenes: &rest
    - let: groups 2..9; each = rest / groups
      tell:
      - |
        {A} ~[put|pack|divide] the [rest|others|remaining {items}] @equally into {groups} {boxes}
        {A} ~put the rest into {boxes}
      - |
        each {box} ~[get|hold] {each} {items}
      ask:
        each: how many {items} [^be|^go] in each {box}
        groups: how many {boxes} ~do {A} [fill|use|need]
    - let: groups 2..9; each = rest / groups
      tell:
      - |
        {A} ~[share|split|divide] [the rest|what ~be left|the remaining {items}] @equally among {groups} @kids
      - |
        each of them ~[get|receive] {each}
      ask:
        each: how many [{items} |]~do each [of them|one] [get|receive]
    - let: each 2..12; groups = rest / each
      tell:
      - |
        {A} ~[put|pack] the [rest|others|remaining {items}] in {boxes} of {each}
        the rest ^go into {boxes}, {each} to a {box}
      ask:
        groups: how many {boxes} [~do {A} fill|~can {A} make|^be needed]
    - let: price 2..9 as money; takings = rest * price as money
      tell:
      - |
        {A} ~sell the [rest|others|remaining {items}] [for|at] {price} each
      - |
        {A} ~[make|earn] {takings}
      ask:
        takings: how much [money |]~do {A} [make|earn|take in]
  the rest of a derived start:
    {kind: multi-step, weight: 2, parts: hidden_holding remainder, cast: things, scenes: *rest}

  transfer:
    kind: change
    weight: 1.5
    cast: things
    let: mine low+2..high+2; yours low..high; moved 2..mine; kept = mine - moved; owned = yours + moved
    tell:
    - |
      {A} ~have {mine} {items} and {B} ~have {yours}
      {A} ~have {mine} {items}
      {A} ~have some {items}
    - |
      {B} ~have {yours} {items}
      []
    - |
      {A} ~give {moved} [{items} |of {his} {items} ]to {B}
      {B} ~[get|take|buy|win] {moved} {items} from {A}
      {A} ~give some {items} to {B}
    - |
      now {A} >have {kept}
    - |
      now {B} >have {owned}[| {items}]
    ask:
      kept: how many [{items} |]does {A} have [now|left]
      owned: how many [{items} |]does {B} have now
      yours: how many {items} did {B} have [before|@first]
      moved: how many {items} did {A} give to {B}

  comings and goings:
    kind: change
    weight: 4.5
    cast: crowds
    let: start low..high
    tell:
    - |
      there ^be {start} {items} {place}
      {start} {items} ^be {place}
      {place} there ^be {start} {items}
      {A} ~[count|see] {start} {items} {place}
      there ^be some {items} {place}
    ask:
      start: how many {items} were [there|{place}] @first
    aside: |
      there ^be also {some} {others}[| nearby]
      {A} ~[count|notice] {few} {others}
    scenes:
    - let: came 2..high; end = start + came
      tell:
      - |
        @then{came} more [{items} |]^{arrive}
        @then another {came} ^{arrive}
        @then some more [{items} |]^{arrive}
      - &now |
        now there are {end}[| {items}| {items} {place}]
        there are {end} {items} {place} now
      ask:
        end: &asknow |
          how many {items} are [there|{place}] now
          how many [{items} |]^be {place} [now|after that|then]
          what is the number of {items} {place} now
        came: how many [more |]{items} <{arrive}
    - let: went 2..start; end = start - went
      tell:
      - |
        @then{went} [of them |{items} |of the {items} |]^{depart}
        @then some [of them |]^{depart}
      - |
        {end} [{items} |]^[be left|remain|stay]
        now there are [only |]{end}
      ask:
        end: |
          how many {items} ^[be left|remain|stay behind]
          how many [{items} |]are [still |left ]{place}
        went: how many [{items} |]<{depart}
    - let: went 2..start; came 2..high; end = start - went + came
      tell:
      - |
        @then{went} [{items} |]^{depart} and {came} [more |others |]^{arrive}
        {came} more ^{arrive} and {went} ^{depart}
        {went} of them ^{depart}
        some of them ^{depart}
      - |
        @then{came} [more|other] {items} ^{arrive}
        @then some more ^{arrive}
      - *now
      ask:
        end: *asknow
        went: how many {items} <{depart}
        came: how many {items} <{arrive}
    - let: went 2..start; came 2..high; gap = went - came
      tell:
      - |
        {went} {items} ^{depart} [while|and] {came} others ^{arrive}
        {came} more ^{arrive}, and later {went} ^{depart}
      ask:
        gap: |
          how many more {items} <{depart} than <{arrive}
          how many fewer {items} are {place} now than before
          by how many did the number of {items} [go down|decrease]

  trade:
    kind: change
    weight: 2
    cast: businesses
    let: made low..high; sold 2..made/2
    tell:
    - |
      a {firm} ~[{make}|have] {made} {items}
      a {firm} ~have {made} {items} in stock
      a {firm} ~{make} [some|a batch of] {items}
    aside: |
      the {firm} ~have {few} workers
      the {firm} ~be open {few} hours a day
    ask:
      made: how many {items} did the {firm} have @first
    scenes:
    - let: left = made - sold
      tell:
      - |
        [it|the {firm}] ~[sell|ship|deliver] {sold} [of them|{items}]
        {sold} [of them |]^be sold
        customers ^buy {sold} of them
        some of them ^be sold
      - &unsold |
        {left} [{items} |]^[be left|remain|be still unsold]
        at closing time it ~have {left} left
      ask:
        left: &askunsold |
          how many {items} ^[be left|remain|be not sold|be left to sell]
          how many [{items} |]~do the {firm} [still have|have left]
        sold: how many [{items} |][^be sold|~do the {firm} sell]
    - let: also 2..made/2; left = made - sold - also
      tell:
      - |
        it ~sell {sold} {when} and {also} {later}
        {sold} ^be sold {when}
        some ^be sold {when}
      - |
        {later} it ~sell {also}[| more]
      - *unsold
      ask: {left: *askunsold, sold: "how many {items} ^be sold {when}"}
    - let: fresh low..high; left = made - sold + fresh
      tell:
      - |
        it ~sell {sold} [of them |]and then ~{make} {fresh} more
        it ~sell {sold} {items}
        it ~sell some of them
      - |
        then it ~{make} {fresh} [more|new ones]
        then it ~{make} some more
      - |
        now it has {left} {items}
      ask:
        left: how many {items} does [it|the {firm}] have now
        fresh: how many more {items} did it {make}
        sold: how many {items} did it sell

  amounts:
    kind: change
    weight: 1.2
    cast: measures
    let: start 8..90; used 2..start
    tell: &amounts
    - |
      {A} ~[have|buy] {start} {units} of {stuff}
      there ^be {start} {units} of {stuff} in {A}'s {vessel}
      {A} ~have some {stuff}
    - |
      {A} ~{use} {used} {units}[| of it| {when}]
      {A} ~{use} some of it
    ask: &askamounts
      start: how [much {stuff}|many {units} of {stuff}] did {A} have @first
      used: how [much {stuff}|many {units}] did {A} {use}
    scenes: &amountscenes
    - let: left = start - used as decimal
      tell:
      - "{left} {units} ^[be left|remain]"
      ask:
        left: |
          how much {stuff} [~be left|~remain|~do {A} have left]
          how many {units} [of {stuff} |]^[be left|remain]
    - let: added 2..30; left = start - used + added as decimal
      tell:
      - "@then{A} ~{add} [another {added}|{added} more] {units}"
      - now {A} >have {left} {units}
      ask:
        left: how [much {stuff}|many {units} of {stuff}] does {A} have now
  decimal amounts:
    kind: decimal
    weight: 1.4
    cast: measures
    let: start 2..20 by 0.1, 2..12 by 0.25 as decimal; used 0.2..start by 0.1, 0.25..start by 0.05 as decimal
    tell: *amounts
    ask: *askamounts
    scenes: *amountscenes

  target:
    kind: change
    weight: 2.2
    cast: deeds
    let: done low..high; needed low..high
    scenes:
    - let: goal = done + needed
      tell:
      - &goal |
        {A} ~[want|need|plan|have] to {act} {goal} {items}[| this week| this month]
        {A}'s [goal|target] ~be to {act} {goal} {items}
      - |
        so far {A} <{act} {done}[| {items}]
        {A} already <{act} {done} [of them|{items}]
      - |
        {A} still ~[have|need] to {act} {needed} [more |]{items}[| to reach {his} goal]
      ask:
        needed: &askneeded |
          how many more {items} [~do {A} need to|must {A}|~do {A} have to] {act}
          how many {items} ~do {A} [still have|have left] to {act}
        goal: how many {items} ~do {A} [want|have] to {act} @total
    - let: next low..high; goal = done + next + needed
      tell:
      - *goal
      - "{A} ~{act} {done} [{items} |]{when} and {next} {later}"
      ask: {needed: *askneeded}
    - let: span 2..7; goal = done * span + needed
      tell:
      - *goal
      - "{A} ~{act} {done} {items} @per day for {span} days"
      ask: {needed: *askneeded}
    - let: span 2..9; goal = done + needed * span
      tell:
      - *goal
      - "{A} [already |]<{act} {done}[| of them]"
      - |
        from now on {A} will {act} {needed} {items} @per day
        {A} >want to do the rest in {span} days
      ask:
        span: how many [more |]days will it take {him} to finish
        needed: how many {items} must {A} {act} @per day

  temperature and scores:
    kind: change
    weight: 0.8
    let: start 8..75; up 2..20; down 2..start
    scenes:
    - let: end = start + up
      tell:
      - "[at dawn|in the morning|early in the day] the temperature ~be {start} degrees"
      - by [noon|the afternoon] it ~[rise|go up|increase|climb] by {up} degrees
      - at noon it ~be {end} degrees
      ask: {end: "what ~be the temperature then", up: "by how many degrees did [it|the temperature] rise"}
    - let: end = start - down
      tell:
      - "[at sunset|in the afternoon] the temperature ~be {start} degrees"
      - "[overnight|during the night] it ~[fall|drop|go down] [by |]{down} degrees"
      - in the night it ~be {end} degrees
      ask: {end: "what ~be the new temperature", down: "how many degrees did the temperature [fall|drop]"}
    - let: end = start + up - down
      tell:
      - "[in a game|in a quiz], {A} ~have {start} points"
      - "{A} ~[win|gain|score] {up} [more |]points and then ~lose {down}"
      ask: {end: "[what ~be {his} final score|how many points ~do {A} have at the end]"}
    - let: end = start + up
      tell:
      - last [year|month|spring] a [tree|plant|sunflower|bush] was {start} inches tall
      - since then it has grown {up} inches
      - now it is {end} inches tall
      ask: {end: how tall is it now, up: how much has it grown}
