# Everyday settings, each in its own words, over the simplest relations.
stories:
  whole and parts:
    kind: combine
    weight: 7
    let: part low..high; rest low..high; whole = part + rest
    scenes:
    - tell:
      - "[{A}'s book ~have {whole} pages|{A} ~be reading a book of {whole} pages]"
      - "{A} <read {part} [pages|of them] [yesterday|last week|so far]"
      - "{A} ~have {rest} pages [left to read|to go]"
      ask:
        rest: how many [more |]pages ~do {A} [have to|need to] read[| to finish the book]
        part: how many pages did {A} read
        whole: how many pages ^be in the book
      aside: the book ~have {few} chapters
    - tell:
      - a [hall|theater|train|stand] ~have {whole} seats
      - "{part} [seats|of the seats] ^be [taken|occupied|booked]"
      - "{rest} [seats |]^be [still |][empty|free]"
      ask: {rest: "how many seats ^be [empty|free|still available]", part: "how many seats ^be taken", whole: "how many seats ^be there @total"}
      aside: a ticket ~cost {cash}
    - tell:
      - "[a trip|a trail|the road to the coast] ~be {whole} miles long"
      - "[so far |]{A} <[travel|cover|go] {part} miles"
      - there ^be [still |]{rest} miles [to go|left]
      ask:
        rest: how [much farther|many more miles] ~do {A} have to go
        part: how far did {A} travel
        whole: how long ~be the whole [journey|route]
      aside: "{A} ~stop {few} times to rest"
    - tell:
      - a [puzzle|model kit] ~have {whole} pieces
      - "{A} <[place|fit|put in] {part} pieces"
      - "{rest} pieces ^be still in the box"
      ask: {rest: "how many pieces ^[be left|remain] to be placed", whole: "how many pieces ^be there @total", part: "how many pieces did {A} place"}
    - tell:
      - "[a school|a club|a choir] ~have {whole} [students|members]"
      - "{when}, {part} [students|people] ^be [absent|sick|away]"
      - "{rest} ^be present"
      ask: {rest: "how many ^be present", part: "how many ^be absent"}
    - tell:
      - "{A} ~[invite|ask] {whole} people to a [party|picnic|wedding]"
      - "{part} [people|guests] [^do not come|^can not make it|^say no]"
      - "{rest} people ^[come|turn up]"
      ask: {rest: "how many people ^[come|attend]", part: "how many people ^do not come", whole: "how many people ^be invited"}
    - tell:
      - a [test|quiz|worksheet] ~have {whole} questions
      - "{A} ~[get {part} questions wrong|miss {part} questions]"
      - "{A} ~[answer {rest} correctly|get {rest} right]"
      ask: {rest: "how many ~do {A} get right", part: "how many ~do {A} get wrong", whole: "how many questions ^be there"}
      aside: "{A} ~take {some} minutes"
    - tell:
      - a [team|chess club] ~play {whole} games[| this season]
      - "[it|the team] ~win {part} games and ~lose [the rest|all the others]"
      ask: {rest: how many games ~do it lose}
      aside: the team ~have {some} fans
    - tell:
      - a [shelf|bookcase] ~[can hold|have room for] {whole} books
      - there ^be [already |]{part} books on the shelf
      - there ~be room for {rest} more
      ask: {rest: "how many more books [^can fit|will fit|^can be added]", part: "how many books ^be on it already"}
    - tell:
      - a [tank|pond|tub] ~hold {whole} liters when full
      - there ^be {part} liters of water in it
      ask: {rest: "how [much more water ~be|many more liters ^be] needed to fill it"}
    - tell:
      - a [class|charity|team] ~[hope|want|need] to [raise|collect] {whole} dollars
      - so far it <raise {part} dollars
      ask: {rest: "how much more [money |]~do it need[| to reach its goal]"}
    - tell:
      - a library ~own {whole} books
      - "{part} books ^be [checked out|on loan|borrowed]"
      - "{rest} books ^be on the shelves"
      ask: {rest: "how many books ^be still in the library", part: "how many books ^be on loan", whole: "how many books ~do the library own"}
    - tell:
      - "{A} ~[plant|sow] {whole} seeds"
      - "[only |]{part} seeds ^[sprout|come up|grow]"
      - "{rest} seeds ^do not"
      ask: {rest: "how many seeds ^do not [sprout|grow]", whole: "how many seeds ~do {A} plant"}
    - tell:
      - a [crate|parcel|basket] and its contents ^weigh {whole} pounds
      - the empty container ~weigh {part} pounds
      ask: {rest: "how much ^do the contents weigh"}
    - tell:
      - a [rope|pole|pipe|log] ~be {whole} feet long
      - "{A} ~[cut off|saw off] a piece {part} feet long"
      - the piece that ~be left ~measure {rest} feet
      ask: {rest: "how long ~be the [remaining|other] piece", whole: "how long was it @first", part: "how much ~be cut off"}
    - tell:
      - "{whole} people ^vote in a [club|school] election"
      - "{part} people ^vote for {A}, and the others ^vote for {C}"
      ask: {rest: "how many votes ~do {C} get"}
    - tell:
      - a [hotel|hostel] ~have {part} rooms [upstairs|in the main building] and {rest} [downstairs|in the annex]
      ask: {whole: "how many rooms ~do it have @total"}
      aside: the hotel ~have {few} cooks
    - tell:
      - "[a storm|a frost|a flood] ~[destroy|damage] {part} trees in an orchard"
      - "{rest} trees ^[survive|be unharmed]"
      ask: {whole: "how many trees were there before"}
    - tell:
      - "{A} ~[spill|waste|throw away] {part} [beans|berries|peanuts] and still ~have {rest}"
      ask: {whole: "how many did {A} have @first"}
    - tell:
      - after [getting|finding|buying] {part} new [stamps|badges|cards], {A} ~have {whole}
      ask: {rest: "how many did {A} have [before|@first]"}
    - tell:
      - "[workers|builders] ^[lay|pave] {part} meters of road {when}"
      - by the end of the job they ^finish {whole} meters
      ask: {rest: "how many meters ^do they lay the rest of the time"}
    - tell:
      - a recipe ~[call for|need] {whole} [spoons of sugar|ounces of flour]
      - "{A} already <[add|put in] {part}"
      ask: {rest: "how many more ~do {A} need to add"}
    - tell:
      - "{A} ~owe {C} {whole} dollars"
      - "{A} ~pay back {part} dollars"
      ask: {rest: "how much ~do {A} still owe"}
    - tell:
      - "[a balloon|a kite|a drone] ~be {part} meters above the ground"
      - it ~[rise|climb|go up] another {rest} meters
      ask: {whole: "how high is it now"}
    - tell:
      - "{A} ~have {whole} [songs|apps|files] on {his} phone"
      - "{A} ~[delete|remove] {part}[| of them]"
      ask: {rest: "how many ^[be left|remain] on the phone"}
    - tell:
      - "{whole} runners ^[start|enter] a race"
      - "{part} runners ^[drop out|give up]"
      - "{rest} runners ^cross the finish line"
      ask: {rest: "how many runners ^finish", part: "how many runners ^drop out", whole: "how many runners ^start the race"}
      aside: the race ~be {few} miles long
    - tell:
      - a zoo ~have {part} [monkeys|penguins|parrots]
      - "[this year|in the spring], {rest} more ^[be born|arrive from another zoo]"
      ask: {whole: "how many does the zoo have now"}
      aside: the zoo also ~have {few} [lions|giraffes]
    - tell:
      - the winning team ~score {whole} points
      - the losing team ~score {part} points
      - the game ~be won by {rest} points
      ask: {rest: "by how many points ~be the game won", part: "how many points ~do the losing team score", whole: "how many points ~do the winners score"}
    - tell:
      - there ^be {whole} [children|guests|campers] but only {part} [chairs|cups|hats]
      ask: {rest: "how many [of them will not get one|more ^be needed so that everyone ~have one]"}
    - tell:
      - "{A} ~be on page {part} of a book"
      - "{A} ~read {rest} more pages"
      ask: {whole: "what page is {A} on now"}

  so many of so many:
    kind: groups
    weight: 5
    let: count 2..9, 2..12, 3..25; each 2..9, 2..12, 4..30; all = count * each
    scenes:
    - tell:
      - |
        each [necklace|bracelet|key ring] ~[need|take|use] {each} beads
        {A} ~use {all} beads to make {count} identical bracelets
      ask:
        all: how many beads ^be needed [for|to make] {count} of them
        count: how many ^can be made [with|from] {all} beads
        each: how many beads ^go into each bracelet
    - tell:
      - |
        a [ride|game|turn on the slide] at the fair ~[cost|take] {each} tickets
      - "{A} ~have {all} tickets"
      - "{A} ~want to have {count} turns"
      ask: {all: "how many tickets ~do {A} need", count: "how many turns ~can {A} have"}
      aside: the fair ~have {some} stalls
    - tell:
      - |
        a [squirrel|monkey|rabbit|hamster] ~eat {each} [nuts|seeds|berries] @per day
      ask: {all: "how many ~do it eat in {count} days", count: "how many days will {all} of them last"}
    - tell:
      - |
        a [building|tower] ~have {count} [floors|levels]
        a [building|tower] ~be {all} feet tall
      - each floor ~be {each} feet high
      ask: {all: "how tall ~be the building", count: "how many floors ~do it have"}
    - tell:
      - |
        a [frog|kangaroo|grasshopper] ~[cover|move] {each} inches with each [jump|hop]
      ask: {all: "how far ~do it go in {count} jumps", count: "how many jumps ~do it need to go {all} inches"}
    - tell:
      - |
        {A} ~arrange {all} [counters|chairs|tiles|plants] in {count} equal rows
        {A} ~arrange {all} [counters|chairs|tiles|plants] in rows of {each}
        {A} ~make an array with {count} rows and {each} columns
      ask: {each: "how many ^be in each row", count: "how many rows ^be there", all: "how many objects ^be in the array"}
    - tell:
      - |
        a [teacher|coach] ~[split|divide] {all} [students|players] into {count} equal [groups|teams]
        a [teacher|coach] ~put {all} [students|players] into groups of {each}
      ask: {each: "how many ^be in each[| one]", count: "how many groups ^be [there|formed]"}
      aside: the lesson ~last {some} minutes
    - tell:
      - |
        {A} ~cut a [rope|ribbon|board] {all} inches long into {count} equal pieces
        {A} ~cut {all} inches of [string|tape] into pieces {each} inches long
        {A} ~lay {count} [sticks|straws] end to end, each {each} inches long
      ask: {each: "how long ~be each piece", count: "how many pieces ~do {A} get", all: "what ~be the total length"}
    - tell:
      - |
        each [box|sack|parcel] ~weigh {each} kilograms
        {count} identical sacks ^weigh {all} kilograms
      ask: {all: "what is the [total |]weight of {count} of them", each: "how heavy ~be each sack", count: "how many of them make a load of {all} kilograms"}
    - tell:
      - |
        {A} ~[get|earn|score] {each} points for each [level|round|basket]
      - "{A} ~[score|have] {all} points [in all|at the end]"
      ask: {all: "how many points ~do {A} get for {count} of them", count: "how many of them ~do {A} complete"}
    - tell:
      - a [ferry|elevator|shuttle] ~carry {each} people [on each trip|at a time]
      ask: {all: "how many people ~can it carry in {count} trips", count: "how many trips ~do it take to carry {all} people"}
    - tell:
      - "[a farmer|a rancher] ~have {count} [hens|ducks]"
      - |
        each of them ~lay {each} eggs
        together they ^lay {all} eggs, the same number each
      ask: {all: "how many eggs ^be laid @total", each: "how many eggs ~do each bird lay"}
      aside: the farm also ~have {some} [cows|sheep]
    - tell:
      - it ~take {each} [apples|peaches|plums] to make a [pie|jar of jam]
      ask: {all: "how many ^be needed to make {count}", count: "how many ^can be made with {all} of them"}
    - tell:
      - there ^be {count} [students|children] in an art class
      - |
        each of them ~need {each} [sheets of paper|brushes|straws]
        the teacher ~hand out {all} [sheets of paper|straws], the same number to each
      ask: {all: "how many ^be needed @total", each: "how many ~do each child get"}
    - tell:
      - "{A} ~[visit|go to] the [pool|park|library] {count} times"
      - each time {A} ~[stay for|spend] {each} minutes[| there]
      ask: {all: "how many minutes ~do {A} spend there @total"}
    - let: both = count * each * 2
      tell:
      - "{A} ~live {each} [km|kilometers] from work"
      - "{A} ~go there and back every day"
      ask: {both: "how far ~do {A} travel in {count} days"}
    - let: more 2..9; total = (count + more) * each
      tell:
      - "{A} ~have {count} pages of [math|science] homework and {more} pages of [reading|spelling] homework"
      - each page ~[have|contain] {each} [questions|exercises]
      ask: {total: "how many is that @total"}
    - let: done 2..count; left = (count - done) * each
      tell:
      - "{A} ~have {count} [walls to paint|lawns to mow|beds to dig]"
      - each ~take {each} hours
      - "{A} already <finish {done}"
      ask: {left: "how many more hours ~do {A} need"}
    - let: have 2..all; short = all - have
      tell:
      - "{A} ~want to give {each} [cards|cookies|stickers] to each of {count} @kids"
      - "{A} only ~have {have}"
      ask: {short: "how many more ~do {A} need"}
    - let: size 2..9; apart = (count - size) * (count - size); other = all / size
      tell:
      - "[chairs|plants|soldiers] ^stand in {count} rows of {each}"
      - they ^be rearranged into rows of {size}
      ask: {other: "how many rows are there now"}
