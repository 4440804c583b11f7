stories:
  habits:
    kind: rate
    weight: 2.5
    cast: deeds
    let: daily low..high; span 2..9, 3..30
    aside: |
      {C} ~{act} {some} {items} a day
      {A} also ~{act} {few} {others}
    scenes:
    - &daily
      let: all = daily * span
      tell:
      - |
        {A} ~{act} {daily} {items} @per day
        every day, {A} ~{act} {daily} {items}
        {A} ~{act} {daily} {items} @per day for {span} days
        {A} ~{act} {all} {items} in {span} days, the same number each day
      ask:
        all: |
          how many {items} [~do|will] {A} {act} in {span} days
          how many {items} ~do {A} {act} @total
        span: |
          how many days [will it take|~do it take] {him} to {act} {all} {items}
          in how many days will {A} {act} {all} {items}
        daily: how many {items} ~do {A} {act} @per day
    - *daily
    - let: week = daily * 7; weeks 2..6; all = week * weeks
      tell: ["{A} ~{act} {daily} {items} [every|each] day"]
      ask:
        week: how many {items} ~do {A} {act} in a week
        all: how many {items} [~do|will] {A} {act} in {weeks} weeks
    - let: often 2..6; weeks 2..8; all = daily * often * weeks; week = daily * often
      tell: ["{A} ~{act} {daily} {items} a day, {often} days a week"]
      ask:
        all: how many {items} ~do {A} {act} in {weeks} weeks
        week: how many {items} ~do {A} {act} each week
    - let: other low..high; all = (daily + other) * span
      tell: ["[each|every] day, {A} ~{act} {daily} {items} [in the morning and {other} in the evening|and {B} ~{act} {other}]"]
      ask: {all: "how many {items} is that in {span} days"}
    - let: other low..high; then 2..6; all = daily * span + other * then
      tell: ["{A} ~{act} {daily} {items} a day for {span} days, and then {other} a day for {then} days"]
      ask: {all: "how many {items} ~do {A} {act} @total"}
    - let: year = daily * 12
      tell: ["{A} ~{act} {daily} {items} @per month"]
      ask: {year: "how many {items} ~do {A} {act} in a year"}

  output:
    kind: rate
    weight: 2.5
    cast: workers
    let: rate slow..fast; time 2..12, 5..30; all = rate * time
    scenes:
    - &steady
      tell:
      - |
        a {worker} ~[{act}|can {act}] {rate} {items} [@per|in one] {span}
        a {worker} ~[{act}|can {act}] {all} {items} in {time} {spans}
        it ~take a {worker} {time} {spans} to {act} {all} {items}
      ask:
        all: |
          how many {items} [~do|will|can] the {worker} {act} in {time} {spans}
          at this rate, how many {items} is that in {time} {spans}
        time: how [long|many {spans}] [will|~do] it take to {act} {all} {items}
        rate: |
          how many {items} ~do the {worker} {act} [per|each|in one] {span}
          what is the rate in {items} per {span}
    - *steady
    - let: other 2..15; apart = (other - time) * (other - time); more = rate * other
      tell: ["[a {worker} ~{act} {all} {items} in {time} {spans}|in {time} {spans}, a {worker} ~can {act} {all} {items}]"]
      ask:
        more: "[at this rate, |at the same rate, |]how many {items} [will|can] the {worker} {act} in {other} {spans}"
        other: "[at this rate, |]how [long|many {spans}] will it take to {act} {more} {items}"

  speed:
    kind: speed
    weight: 3.4
    cast: movers
    let: speed slow..fast; time 2..9, 2..12, 1.5..4.5 as decimal; distance = speed * time as decimal
    aside: |
      the route ~pass {few} [bridges|signs|trees]
    scenes:
    - &moving
      tell:
      - |
        a {mover} ~[move|go|travel] at [a speed of |a steady |an average speed of |]{speed} {speedunit} for {time} {spans}
        a {mover} ~{go} {distance} {far} in {time} {spans}
        a {mover} ~take {time} {spans} to {go} {distance} {far}
        a {mover} ~{go} {distance} {far} at {speed} {speedunit}
        a {mover} ~[move|travel] at {speed} {speedunit}
        the speed of a {mover} ~be {speed} {speedunit}
      ask:
        distance: |
          how [far|many {far}] ~do the {mover} [go|travel]
          what distance ~do the {mover} cover
          how far [will|can] the {mover} [go|travel] in {time} {spans}
        time: |
          how [long|many {spans}] ~do the [journey|trip] take
          how [long|many {spans}] will it take to [go|cover|travel] {distance} {far}
        speed: |
          what ~be the [average |]speed[| of the {mover}| in {speedunit}]
          how [fast ~do the {mover} go|many {far} ~do the {mover} {go} each {span}]
    - *moving
    - *moving
    - let: other 2..9; further = speed * other as decimal
      tell: ["a {mover} ~{go} {distance} {far} in {time} {spans}"]
      ask:
        further: at the same speed, how far will the {mover} go in {other} {spans}
        other: at that speed, how many {spans} will it take to go {further} {far}
    - let: second slow..fast; other 2..6; all = distance + second * other as decimal
      tell: ["a {mover} ~travel for {time} {spans} at {speed} {speedunit} and then for {other} {spans} at {second} {speedunit}"]
      ask: {all: "[how far ~do the {mover} travel @total|what is the total distance]"}
    - let: left slow..fast*3; route = distance + left as decimal
      tell: ["a {mover} ~have to {go} {route} {far}", "the {mover} ~move at {speed} {speedunit} for {time} {spans}"]
      ask: {left: "how [far is there still to go|many {far} ^be left]"}
    - let: second slow..fast; apart = (speed + second) * time as decimal
      tell:
      - a {mover} and another {mover} ^leave the same place in opposite directions
      - their speeds ^be {speed} {speedunit} and {second} {speedunit}
      ask:
        apart: how far apart ^be they after {time} {spans}
        time: after how many {spans} will they be {apart} {far} apart

  proportion:
    kind: proportion
    weight: 2.8
    let: unit 2..9; one 2..9; two 2..20; apart = (one - two) * (one - two); given = unit * one; wanted = unit * two
    scenes:
    - cast: recipes
      tell:
      - |
        a recipe ~[use|need|call for] {one} {amounts} [for|to make] {given} {dishes}
        {A} ~need {one} {amounts} to make {given} {dishes}
      ask:
        two: how many {amounts} [^be needed|~do {A} need] for {wanted} {dishes}
        wanted: how many {dishes} ~can {A} make with {two} {amounts}
    - cast: recipes
      tell:
      - |
        each batch of {dishes} ~[take|need|use] {unit} {amounts}
        {A} ~use {given} {amounts} for {one} batches of {dishes}
      ask:
        wanted: how many {amounts} ^be needed for {two} batches
        two: how many batches ~can {A} make with {wanted} {amounts}
    - tell: ["{one} [identical|equal] [bricks|boxes|parcels|tins] ^weigh {given} [kg|pounds]"]
      ask: {wanted: "how much ^do {two} of them weigh", unit: "how much ~do each [one |]weigh"}
    - tell:
      - |
        on a map, each centimeter [stands for|represents] {unit} kilometers
        on a map, {one} cm [stands for|represents] {given} km
      - the [towns|lakes|stations] are {two} cm apart on the map
      ask: {wanted: "[what is the real distance between them|how many kilometers apart are they really]"}
    - let: mileage 8..40; trip = mileage * two
      tell:
      - |
        a [car|van|truck] ~[go|travel|get] {mileage} miles [per gallon|on each gallon of fuel]
        a [car|van] ~use {two} gallons of fuel to go {trip} miles
      ask:
        trip: how far ~can it go on {two} gallons
        two: how many gallons ~do it need for {trip} miles
        mileage: how many miles per gallon ~do it get
    - let: changed = (one - unit) * (one - unit); days = one * two / unit
      tell: ["{one} [workers|painters|machines] ^can finish a job in {two} days"]
      ask: {days: "how many days would {unit} of them take[| at the same rate]"}
    - tell: ["in a game, [each|every] [star|treasure|goal|correct answer] ~be worth {unit} points", "{A} ~[get {two} of them|collect {two} of them]"]
      ask: {wanted: "how many points ~do {A} [score|earn]", two: "how many ~do {A} need to score {wanted} points"}
    - let: easy 2..unit-1; points = unit * two + easy * one
      tell: ["in a quiz, a hard question ~be worth {unit} points and an easy one ~be worth {easy} points", "{A} ~answer {two} hard questions and {one} easy questions correctly"]
      ask: {points: "[how many points ~do {A} get|what ~be {his} score]"}

  portions:
    kind: groups
    weight: 1.8
    cast: measures
    let: count 2..12; size 2..12, 2..25, 0.25..4.5 by 0.25, 0.2..3 by 0.1 as decimal; all = count * size as decimal
    scenes:
    - tell: ["{A} ~[have|buy] {count} {pieces} of {stuff}", "[each {piece} ~have {size} {units}|they ^be {size} {units} each]"]
      ask: {all: "how [much {stuff}|many {units} of {stuff}] [is that|~do {A} have] @total"}
    - tell:
      - "{A} ~have {all} {units} of {stuff}"
      - |
        {A} ~[divide|split] it @equally into {count} {pieces}
        {A} ~[divide|split] it into {pieces} of {size} {units}[| each]
      ask:
        size: how [much {stuff} ~be|many {units} ^be] [there for|in] each {piece}
        count: how many {pieces} ~[do {A} get|can {A} make]
    - tell: ["{A} ~use {size} {units} of {stuff} @per day"]
      ask:
        all: how [much {stuff}|many {units}] ~do {A} use in {count} days
        count: how many days will {all} {units} last
    - let: left 2..20; start = all + left as decimal
      tell: ["{A} ~have {start} {units} of {stuff}", "{A} ~use {size} {units} for each of {count} [projects|orders|jobs]"]
      ask: {left: "how [much {stuff} ~be|many {units} ^be] left"}

  conversion:
    kind: units
    weight: 3
    cast: conversions
    let: large 2..9, 2..25, 1.5..9.5, 0.25..5 by 0.25 as decimal; small = large * factor
    scenes: &converting
    - ask:
        small: |
          how many {smalls} are [there |]in {large} {bigs}
          [convert|change] {large} {bigs} [to|into] {smalls}.
          what is {large} {bigs} in {smalls}
        large: |
          how many {bigs} [are there in|is|make] {small} {smalls}
          [convert {small} {smalls} to|write {small} {smalls} in] {bigs}.
    - &measured
      tell:
      - |
        a {subject} {large} {bigs} {suffix}
        a {subject} {small} {smalls} {suffix}
      ask:
        small: "[how many {smalls} is [that|this]|what is [that|this] in {smalls}]"
        large: "[how many {bigs} is [that|this]|what is [that|this] in {bigs}]"
    - *measured
    - let: whole 2..9; extra 2..factor-1; all = whole * factor + extra
      tell: ["a {subject} {whole} {bigs} [and |]{extra} {smalls} {suffix}"]
      ask: {all: "[how many {smalls} is that @total|what is this in {smalls}]"}
    - let: other 2..small-1; gap = small - other
      tell: ["a {subject} {large} {bigs} {suffix}", "another ~come to only {other} {smalls}"]
      ask: {gap: "what is the difference in {smalls}"}
    - let: stated factor; result = large * stated
      tell: ["there are {stated} {smalls} in a {big}"]
      ask:
        result: how many {smalls} are [there |]in {large} {bigs}
        large: how many {bigs} [are there in|make] {result} {smalls}
  time conversion:
    kind: time
    weight: 2.5
    cast: periods
    let: large 2..9, 2..12; small = large * factor
    scenes: *converting

  mixed units:
    kind: units
    weight: 1.4
    let: large 2..9
    scenes:
    - let: used 50..950 by 50; left = large * 1000 - used
      tell: ["a [bottle|jug|pan] ~[hold|contain] {large} liters of [water|juice|soup]", "{A} ~[pour out|use] {used} [ml|milliliters]"]
      ask: {left: "how many milliliters ^be left"}
    - let: used 15..95 by 5; left = large * 100 - used
      tell: ["{A} ~cut {used} [cm|centimeters] from a [ribbon|plank|wire] that ~be {large} [m|meters] long"]
      ask: {left: "how many centimeters ^[be left|remain]"}
    - let: size 100, 125, 200, 250, 500; count = large * 1000 / size
      tell: ["{A} ~have {large} [kg|kilograms] of [flour|rice|nuts]", "{A} ~pack it all into bags of {size} [g|grams]"]
      ask: {count: "how many bags ~do {A} fill"}
    - let: size 100, 125, 200, 250, 500; count = large * 1000 / size
      tell: ["a [cup|glass] ~hold {size} ml"]
      ask: {count: "how many of them can be filled from {large} liters of [milk|juice|water]"}
    - let: lap 200, 250, 400, 500, 800; laps 3..20; far = lap * laps / 1000 as decimal
      tell: ["a [track|lap of the park] ~be {lap} meters long", "{A} ~run around it {laps} times"]
      ask: {far: "how many kilometers ~do {A} run"}
    - let: size 2, 3, 4, 6, 8, 9; count = large * 12 / size
      tell: ["a [board|string] ~be {large} feet long", "it ~be cut into pieces of {size} inches"]
      ask: {count: "how many pieces ^be there"}
    - let: size 10, 20, 25, 50; count = large * 100 / size
      ask: {count: "how many pieces of {size} cm can be cut from {large} meters of [rope|tape|cloth]"}

  durations:
    kind: time
    weight: 2.5
    cast: pastimes
    let: one 10..55 by 5, 8..50; two 10..90 by 5; count 2..9
    scenes:
    - let: all = one + two; gap = two - one
      tell: ["{A} ~spend {one} minutes {doing} and {two} minutes {doing2}"]
      ask:
        all: how [many minutes|much time|long] ~do {A} spend on both
        gap: how [much longer|many more minutes] ~do {A} spend {doing2}[| than {doing}]
    - let: all = one * count; week = one * 7; hours = one * count / 60 as decimal
      tell: ["{A} ~[{act} for {one} minutes|spend {one} minutes {doing}] @per day"]
      ask:
        all: how many minutes [is that|~do {A} {act}] in {count} days
        week: how many minutes ~do {A} spend {doing} [in a|each|per] week
        hours: how many hours ~do {A} {act} in {count} days
    - let: hours 2..4; left = hours * 60 - one - two
      tell: ["{A} ~have {hours} hours of free time", "{A} ~spend {one} minutes {doing} and {two} minutes {doing2}"]
      ask: {left: "how many minutes ^be left"}
    - let: each 2..15; all = each * count
      tell:
      - |
        it ~take {A} {each} minutes to [wrap|paint|make|fix] each [toy|model|box]
        {A} ~[wrap|paint|make] {count} [toys|models|boxes] in {all} minutes
      ask:
        all: how [long|many minutes] will {count} of them take
        count: how many ~can {A} do in {all} minutes
        each: how [long|many minutes] ~do each one take
    - let: each 2, 3, 4, 5, 6, 10, 12, 15, 20; hours 2..5; made = hours * 60 / each; hourly = 60 / each
      tell: ["{A} ~[make a bracelet|fold a box|wash a window] every {each} minutes"]
      ask: {made: "how many ~can {A} do in {hours} hours", hourly: "how many ~can {A} do in an hour"}
    - let: hours 2..9; asleep = 24 - hours; week = hours * 7
      tell: ["a [cat|koala|baby] is awake for {hours} hours [a|each] day"]
      ask: {asleep: "how many hours a day does it sleep", week: "how many hours is it awake in a week"}

  clock:
    kind: time
    weight: 2.8
    let: start 420..1140 by 5, 480..1080 by 15 as clock
    scenes:
    - &minutes
      let: length 10..55 by 5, 20..150 by 5; end = start + length as clock
      tell:
      - |
        a [lesson|movie|game|concert|meeting|test] ~[start|begin] at {start} and ~[end|finish] at {end}
        {A} ~[leave home|set off|start walking] at {start} and ~[arrive|get to the station|reach the park] at {end}
        a [train|bus|ferry] ~[leave|depart] at {start} and ~arrive at {end}
        {A} ~[read|play outside|study|work in the garden] from {start} [to|until] {end}
        a [cake|pie] ~go into the oven at {start} and ~come out at {end}
      ask:
        length: |
          how many minutes [~do it take|is that|^pass]
          how long ~do [it|this] [take|last][,|] in minutes
    - *minutes
    - let: length 10..55 by 5; end = start + length as clock
      tell: ["it is {start}[| now]", "[the show|{A}'s class|the match] starts at {end}"]
      ask: {length: "how many minutes [are left|are there until it starts|does {A} have to wait]"}
    - &hours
      let: from 420..780 by 60, 450..750 by 30 as clock; hours 2..9; until = from + hours * 60 as clock
      tell:
      - |
        a [store|museum|library|pool] ~open at {from} and ~close at {until}
        {A} ~[work|hike|travel] from {from} [to|until] {until}
        a [flight|trip|tournament] ~[start|begin] at {from} and ~end at {until}
      ask: {hours: "[how many hours is that|for how many hours ~do this last|how long is that in hours]"}
    - *hours

  calendar:
    kind: time
    weight: 1.1
    let: year 1850..2015; span 3..60; then = year + span
    scenes:
    - tell:
      - a [bridge|school|museum|lighthouse] was [built|opened] in {year}
      ask:
        span: how [old was it|many years had it stood] in {then}
        then: in what year was it {span} years old
    - tell: ["[a painter|a writer|an inventor] was born in {year}", "she won a prize in {then}"]
      ask: {span: "how old was she then"}
    - let: weeks 2..9; days 2..6; all = weeks * 7 + days
      tell: ["{A}'s [birthday|trip|exam] is [in {weeks} weeks and {days} days|{weeks} weeks and {days} days away]"]
      ask: {all: "how many days [is that|does {A} have to wait]"}
    - let: days 15..90; weeks = floor(days / 7); over = mod(days, 7)
      tell: ["a [voyage|vacation|course] ~last {days} days"]
      ask: {weeks: "how many [full|whole] weeks is that", over: "how many days are left over after the full weeks"}

  ages:
    kind: age
    weight: 2.2
    let: young 3..15, 5..35; years 2..12
    scenes:
    - &older
      let: gap 2..9, 2..35; old = young + gap; both = young + old; future = old + years
      hide: old
      tell:
      - "{A} is {young}[ years old|]"
      - "{C} is {old} years old"
      - "[{C} is {gap} years older than {A}|{A} is {gap} years younger than {C}]"
      ask:
        old: |
          how old is {C}
          what is {C}'s age
        young: how old is {A}
        gap: how many years [older is {C} than {A}|younger is {A}]
        both: what is the sum of their ages
        future: how old will {C} be in {years} years
    - *older
    - let: factor 2..5 as times; old = young * factor; gap = old - young; future = old + years
      hide: old
      tell:
      - "{A} is {young} years old"
      - "{C} is {old}[ years old|]"
      - "{C} is {factor} [as old as {A}|{A}'s age]"
      ask:
        old: how old is {C}
        young: how old is {A}
        gap: how much older is {C} than {A}
        future: how old will {C} be {years} years from now
    - let: future = young + years; ago 2..young-1; past = young - ago
      hide: young
      tell:
      - |
        {A} is {young} years old[| now]
        {ago} years ago, {A} was {past}[| years old]
        in {years} years, {A} will be {future}[| years old]
      ask:
        future: how old will {A} be in {years} years
        past: how old was {A} {ago} years ago
        young: how old is {A} [now|today]
        years: in how many years will {A} be {future}
