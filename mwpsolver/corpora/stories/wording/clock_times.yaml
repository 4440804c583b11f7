# Durations and times of day. A time is in minutes since midnight, and past 1440 on the next day.
tables:
  events: |
    event
    [movie|film|cartoon|documentary]
    [concert|play|puppet show|magic show|recital]
    [math lesson|art class|piano lesson|science class|swimming lesson|dance class]
    [soccer game|basketball game|tennis match|hockey game|chess match]
    [meeting|interview|lecture|workshop|webinar]
    [birthday party|picnic|parade|bake sale|school fair]
    [spelling test|exam|quiz|assembly|rehearsal]
    [museum tour|boat trip|yoga class|radio program|team practice]
  chores: |
    doing; chore
    reading; read
    [painting|drawing]; paint
    [jogging|running]; run
    studying; study
    [cleaning the kitchen|cleaning up]; clean
    [baking|cooking]; cook
    [practicing the violin|practicing the drums]; practice
    [gardening|working in the garden]; work
    [playing outside|playing chess|playing video games]; play
    [skating|roller skating]; skate
    [doing homework|writing an essay]; work
    swimming; swim
  vehicles: |
    vehicle; goal; ride
    [train|express train]; [the city|Leeds|Boston|the coast|the last station]; [journey|trip|ride]
    [bus|coach|school bus]; [the zoo|the museum|the airport|the stadium]; [trip|ride|journey]
    [ferry|boat|ship]; [the island|the harbor|the mainland]; [crossing|trip]
    [plane|jet]; [Denver|Madrid|Nairobi|Delhi|Toronto]; [flight|trip]
    [truck|delivery van|taxi]; [the depot|the market|the warehouse]; [drive|trip]
  places: |
    place
    [school|the library|the pool]
    [work|the office|the station]
    [the park|the beach|the gym]
    [the dentist's|the mall|the theater|the market]
  shops: |
    shop
    [library|museum|gallery]
    [bakery|cafe|pharmacy|bookstore]
    [swimming pool|zoo|skating rink|playground]
    [post office|bank|clinic|market]

parts:
  daytime:
  - let: start 420..1200 by 5, 480..1140 by 15, 450..1170 by 30, 660..775 by 5, 420..1200 as clock
  length:
  - let: span 10..55 by 5, 10..55 by 5, 20..150 by 5, 12..58
  # Each setting states `start`, `end` and the length, and asks for them.
  setting:
  - cast: events
    tell:
    - |
      [a|the|{A}'s|today's] {event} ~[start|begin] at {start}
      {A} ~go to a {event} that ~[start|begin] at {start}
      at {start}, a {event} ~[start|begin|get under way]
    - |
      the {event} ~[last|run for|take|go on for] {span} minutes
      the {event} ~be {span} minutes long
      the {event} ~[end|finish] {span} minutes after it ~[start|begin]
    - "the {event} [~end|~finish|~be over] at {end}"
    ask:
      span: |
        how many minutes [~do the {event} last|long ~be the {event}]
        how long ~be the {event}[ in minutes|, in minutes|]
        @find the [length|duration] of the {event} in minutes
      end: |
        [at what time|what time|when] [~do the {event} end|~do the {event} finish|~be the {event} over]
        @find the [finishing|end] time of the {event}
      start: |
        [at what time|what time|when] ~do the {event} [start|begin]
        @find the [starting|start] time
    aside: |
      {some} people ^[come|attend|be there]
      the {event} ~be in Room {some}
      {A} ~bring {few} friends
  - cast: chores
    tell:
    - |
      {A} ~[start|begin] {doing} at {start}
      at {start}, {A} ~[start|begin] {doing}
      the clock ~[show|say] {start} when {A} ~start {doing}
    - |
      {A} ~{chore} for {span} minutes
      {A} ~spend {span} minutes {doing}
      {A} ~keep {doing} for {span} minutes
    - |
      {A} ~[stop|finish] {doing} at {end}
      {A} ~be done {doing} at {end}
      it ~be {end} when {A} ~[stop|finish] {doing}
    ask:
      span: |
        [for how many minutes|how many minutes|how long] ~do {A} {chore}
        how [many minutes|much time] ~do {A} spend {doing}
      end: |
        [at what time|what time|when] ~do {A} [stop|finish]
        what time ~be it when {A} ~[stop|finish]
      start: "[at what time|what time|when] ~do {A} [start|begin]"
    aside: |
      {A} ~be {age} years old
      {A} ~have {few} [cousins|pets]
      it ~be {some} degrees outside
  - cast: vehicles
    tell:
    - |
      a {vehicle} ~[leave|depart|set off] at {start}
      the {vehicle} to {goal} ~[leave|depart] at {start}
      {A} ~take a {vehicle} that ~leave at {start}
    - |
      the {ride} [to {goal} |]~[take|last] {span} minutes
      it ~be a {ride} of {span} minutes to {goal}
    - "the {vehicle} ~[reach {goal}|get to {goal}|arrive] at {end}"
    ask:
      span: |
        how many minutes ~do the {ride} take
        how long ~be the {ride}[ in minutes|]
        @find the travel time in minutes
      end: |
        [at what time|what time|when] ~do the {vehicle} [arrive|get there|reach {goal}]
        @find the arrival time
      start: |
        [at what time|what time|when] ~do the {vehicle} [leave|set off|depart]
        @find the departure time
    aside: |
      there ^be {some} people on board
      a ticket ~cost {cash}
      the {vehicle} ~carry {some} boxes
  - cast: places
    tell:
    - "{A} ~[leave home|leave the house|set off|set out] at {start}"
    - |
      it ~take {A} {span} minutes to [get|walk|cycle|drive] to {place}
      the [walk|drive|bike ride] to {place} ~take {span} minutes
    - "{A} ~[get to|arrive at|reach] {place} at {end}"
    ask:
      span: |
        how many minutes ~do it take {A} to get there
        how long ~do the trip take[ in minutes|]
      end: "[at what time|what time|when] ~do {A} [arrive|get there|get to {place}]"
      start: "[at what time|what time|when] ~do {A} [leave home|set off|leave]"
    aside: |
      {A} ~carry {few} books
      {A} ~live at number {some} Mill Lane

stories:
  one stretch:
    kind: time
    weight: 6
    parts: daytime length setting
    let: end = start + span as clock

  late at night:
    kind: time
    weight: 1
    let: start 1320..1435 by 5 as clock; span 1445-start..200 by 5; end = start + span as clock
    scenes:
    - cast: vehicles
      tell:
      - "[a|the night|the last] {vehicle} ~[leave|depart|set off] at {start}"
      - the {ride} ~[take|last] {span} minutes
      - the {vehicle} ~[arrive|reach {goal}] at {end}
      ask:
        span: "[how many minutes ~do the {ride} take|how long ~be the {ride} in minutes]"
        end: "[at what time|when|what time] ~do the {vehicle} arrive"
    - tell:
      - "[a storm|a power cut|a late movie|a fireworks show|a party|an eclipse] ~[start|begin] at {start}"
      - it ~[last|go on for] {span} minutes
      - it ~[end|finish] at {end}
      ask:
        span: how many minutes ~do it last
        end: "[at what time|when|what time] ~do it [end|finish]"

  in one sentence:
    kind: time
    weight: 2.5
    parts: daytime length
    cast: events chores places
    let: end = start + span as clock
    scenes:
    - tell:
      - |
        [a|the|{A}'s] {event} ~[run|last|go] from {start} [to|until] {end}
        a {event} ~[end|finish] at {end}, having [begun|started] at {start}
        the {event} ~end at {end}. It had started at {start}
        the {event} ~be held between {start} and {end}
      ask: {span: "how many minutes [long ~be it|~do it last|is that]"}
    - tell: ["{A} ~be {doing} from {start} [to|until|till] {end}"]
      ask: {span: "[for how many minutes ~do {A} {chore}|how many minutes is that|how long is that in minutes]"}
    - ask:
        span: |
          how many minutes [are there|pass|is it] from {start} [to|until] {end}
          how many minutes are there between {start} and {end}
          @find the elapsed time from {start} to {end}, in minutes?
        end: |
          what time is [it |]{span} minutes after {start}
          it is {start}[ now|]. What time will it be in {span} minutes
          the clock shows {start}. What time will it show {span} minutes [later|from now]
        start: |
          what time is [it |]{span} minutes before {end}
          it is [now |]{end}. What time was it {span} minutes [ago|earlier]
    - tell:
      - "[the|{A}'s] {event} ~[start|begin] at {end}"
      - |
        {A} ~[arrive|get there|show up] at {start}
        {A} ~[arrive|get there|show up] {span} minutes [early|before it ~start]
      ask:
        span: "[how many minutes early ~be {A}|how many minutes ~do {A} have to wait]"
        start: "[at what time|when|what time] ~do {A} [arrive|get there]"
    - tell:
      - "[a bus|a train|the plumber|a delivery|{A}'s flight] ~be due at {start}"
      - |
        it ~be {end} when the wait ~be over
        there ~be a delay of {span} minutes
      ask: {span: "how many minutes long ~be the delay", end: "what ~be the new time of arrival"}
    - tell:
      - "[{A} has to be|{A} wants to be|{A} must be] at {place} [at|by] {end}"
      - "[the trip takes|the walk takes|getting there takes] {span} minutes"
      ask: {start: "[what is the latest time {A} can leave|when should {A} leave|at what time must {A} set off]"}
    - tell:
      - "{A} ~put [a cake|a pie|a chicken|some bread|a casserole] in the oven at {start}"
      - |
        it ~need {span} minutes [to cook|in the oven]
        {A} ~take it out at {end}
      ask:
        end: "[when|at what time|what time] [should it come out|is it ready|will it be done]"
        span: how many minutes ~be it in the oven

  whole hours:
    kind: time
    weight: 3.5
    cast: shops vehicles
    scenes:
    - let: &day start 360..660 by 60, 420..660 by 30 as clock; hours 2..9 as measure; end = start + hours * 60 as clock
      tell:
      - "[a|the|our] {shop} ~open at {start}"
      - the {shop} ~[stay|be] open for {hours} hours
      - the {shop} ~close at {end}
      ask:
        hours: "[for how many hours|how many hours] ~be [it|the {shop}] open"
        end: "[when|at what time|what time] ~do it close"
        start: "[when|at what time|what time] ~do it open"
      aside: "{some} people ^work there"
    - let: *day
      tell: ["{A} ~[work|volunteer|be at camp|hike|be at school] from {start} [to|until] {end}"]
      ask: {hours: "[how many hours is that|how long is that in hours|how many hours is that in all]"}
    - let: start 420..660 by 30 as clock; hours 2..9; end = start + hours * 60 as clock; wage 8..25 as money; pay = hours * wage as money
      tell:
      - "{A} ~[work|work at a cafe|work in a store] from {start} [to|until] {end}"
      - "{A} ~[earn|get|make] {wage} [an|per] hour"
      ask: {pay: "how much [money |]~do {A} earn", hours: "how many hours ~do {A} work"}
    - let: start 1170..1410 by 30, 1200..1380 by 60 as clock; hours 7..11; end = start + hours * 60 as clock
      tell:
      - "{A} ~[go to bed|fall asleep|go to sleep] at {start}"
      - |
        {A} ~get up at {end}[ the next morning| the next day|]
        {A} ~sleep for {hours} hours
      ask:
        hours: "[how many hours ~do {A} sleep|for how many hours ~be {A} asleep|how many hours of sleep ~do {A} get]"
        end: "[when|at what time|what time] ~do {A} [wake up|get up]"
    - let: start 1080..1380 by 30 as clock; hours 6..12; end = start + hours * 60 as clock
      tell: ["[a nurse|a guard|a baker|a firefighter] ~[work|be on duty] from {start} [to|until] {end}"]
      ask: {hours: "how many hours [long ~be the shift|is that]"}
    - let: start 360..1380 by 15 as clock; hours 1..7 as measure; end = start + hours * 60 as clock
      tell:
      - a {vehicle} ~[leave|depart] at {start}
      - the {ride} ~[take|last] {hours} hours
      - the {vehicle} ~arrive at {end}
      ask: &travel
        end: "[when|at what time|what time] ~do the {vehicle} [arrive|reach {goal}]"
        start: "[when|at what time|what time] ~do the {vehicle} leave"
        hours: how many hours ~do the {ride} take
    - let: start 420..1140 by 30 as clock; hours 1.5..5.5 as decimal; end = start + hours * 60 as clock
      tell:
      - a {vehicle} ~[leave|set off] at {start}
      - the {ride} ~[take|last] {hours} hours
      - the {vehicle} ~get to {goal} at {end}
      ask: *travel
    - let: start 360..1080 by 15 as clock; hours 1..6 as measure; end = start + hours * 60 as clock
      ask:
        end: |
          it is {start}. What time will it be in {hours} hours
          what time is {hours} hours after {start}
        start: |
          it is {end}. What time was it {hours} hours ago
          what time is {hours} hours before {end}
        hours: how many hours are there [from {start} to|between {start} and] {end}

  hours and minutes:
    kind: time
    weight: 2
    parts: daytime
    cast: events vehicles chores
    let: hours 1, 1, 2, 1..4 as measure; minutes 5..55 by 5; end = start + (hours * 60 + minutes) as clock
    scenes:
    - tell:
      - "[a|the] {event} ~[start|begin] at {start}"
      - "[a|the] {event} ~[end|finish] at {end}"
      - it ~[last|run for|take] {hours} hours [and |]{minutes} minutes
      ask:
        end: "[when|at what time|what time] ~do it [end|finish]"
        start: "[when|at what time|what time] ~do it [start|begin]"
    - tell:
      - a {vehicle} ~take {hours} hours [and |]{minutes} minutes to reach {goal}
      - it ~[leave|set off] at {start}
      - it ~[arrive|get there] at {end}
      ask:
        end: "[when|at what time|what time] ~do it [arrive|get there]"
        start: "[when|at what time|what time] ~do it leave"
    - tell:
      - "{A} ~spend {hours} hours and {minutes} minutes {doing}"
      - "{A} ~[start|begin] at {start}"
      - "{A} ~[stop|finish] at {end}"
      ask:
        end: "[when|at what time|what time] ~do {A} [finish|stop]"
        start: "[when|at what time|what time] ~do {A} start"

  several legs:
    kind: time
    weight: 3.5
    parts: daytime
    cast: events chores places vehicles
    let: one 10..55 by 5, 6..45; two 5..50 by 5, 6..45
    scenes:
    - let: end = start + one + two as clock
      tell:
      - "{A} ~[leave home|set off] at {start}"
      - "{A} ~[walk|cycle] for {one} minutes"
      - "@then{A} ~[ride the bus|ride the train|be on the subway] for {two} minutes"
      - "{A} ~[get to|reach] {place} at {end}"
      ask:
        end: "[when|at what time|what time] ~do {A} [arrive|get to {place}]"
        start: "[when|at what time|what time] ~do {A} leave home"
    - let: three 5..40 by 5; end = start + one + two + three as clock
      tell:
      - "{A} ~[start|begin] {doing} at {start}"
      - "{A} ~{chore} for {one} minutes, ~[rest|take a break|stop for a snack] for {two} minutes, and then ~{chore} for another {three} minutes"
      - "{A} ~finish at {end}"
      ask:
        end: "[when|at what time|what time] ~do {A} finish"
        start: "[when|at what time|what time] ~do {A} start"
    - let: three 5..30 by 5; leave = start - one - two - three as clock
      tell:
      - "{A} must be at {place} [at|by] {start}"
      - "{A} needs {one} minutes to get ready, {two} minutes to eat and {three} minutes to get there"
      ask: {leave: "[what is the latest time {A} can start getting ready|when must {A} start getting ready]"}
    - let: busy = one * 3; end = start + busy + two as clock
      tell:
      - "[a|the] {event} ~[run|go] from {start} to {end}"
      - "[this ~include a break of|in the middle there ~be a break of] {two} minutes"
      ask: {busy: "[how many minutes ~do it last without the break|not counting the break, how many minutes long ~be it]"}
    - let: stop start+one as clock; again stop+30..stop+200 by 5 as clock; end again+two as clock; all = (stop - start) + (end - again)
      tell:
      - |
        {A} ~{chore} from {start} to {stop} and [again |then |]from {again} to {end}
        {A} ~be {doing} from {start} until {stop}. Later {A} ~{chore} from {again} until {end}
      ask: {all: "how many minutes ~do {A} [{chore}|spend {doing}] @total"}
    - let: count 2..6; end = start + count * one as clock
      tell:
      - "[a coach|a teacher|a tutor] ~start giving lessons at {start}"
      - there ^be {count} lessons in a row, with no breaks
      - each lesson ~[last|take] {one} minutes
      - the lessons ^[end|finish] at {end}, with no breaks between them
      ask:
        end: "[when|at what time|what time] ~do the last lesson end"
        count: how many lessons ^be there
        one: if they ^be all the same length, how many minutes ~do each lesson last
    - let: end = start + one + two as clock
      tell:
      - a {vehicle} ~be [due|supposed] to leave at {start}
      - it ~leave {one} minutes late
      - the {ride} ~take {two} minutes
      ask: {end: "[when|at what time|what time] ~do it [arrive|reach {goal}]"}
    - let: end start+one+two as clock; left = end - start - one
      tell:
      - "{A} ~have free time from {start} [to|until] {end}"
      - "{A} ~spend {one} minutes of it {doing}"
      ask: {left: "how many minutes [of free time |]^be left"}
    - let: end start+one+two as clock; more = end - start - one
      tell:
      - "{A} ~{chore} from {start} to {end}"
      - "{B} ~{chore} for {one} minutes"
      ask: {more: "how many [more minutes|minutes longer] ~do {A} {chore} than {B}"}
