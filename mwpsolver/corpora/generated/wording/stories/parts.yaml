stories:
  fraction of a number:
    kind: fraction
    weight: 3
    cast: populations
    let: bottom 2, 3, 4, 4, 5, 6, 8, 10; share 1/bottom..1-1/bottom by 1/bottom as part; all bottom*2..bottom*15 by bottom; ones = all * share; twos = all - ones
    hide: ones
    tell:
    - |
      there ^be {all} {items} {place}
      {share} of the {all} {items} {place} {trait}
      of the {all} {items} {place}, {share} of them {trait}
      there ^be some {items} {place}
    - "{share} of [them|the {items}] {trait}"
    - that is {ones} {items}
    ask:
      ones: |
        how many [of them |of the {items} |{items} ]{trait}
        how many {items} {place} {trait}
      twos: |
        how many [of them |of the {items} |{items} ]{opposite}
      all: how many {items} ^be there @total

  fraction used:
    kind: fraction
    weight: 2.2
    cast: things
    let: bottom 2, 3, 4, 5, 6, 8; share 1/bottom..1-1/bottom by 1/bottom as part; all bottom*2..bottom*12 by bottom; used = all * share; left = all - used
    scenes:
    - tell: ["{A} ~[have|{gain}] {all} {items}", "{A} ~{lose} {share} of [them|the {items}]"]
      ask:
        used: how many [{items} |]~do {A} {lose}
        left: how many [{items} |][^be left|~do {A} have left|^remain]
    - tell: ["{A} ~give {share} of {his} {all} {items} to {B}"]
      ask: {used: "how many {items} ~do {B} get", left: "how many [{items} |]~do {A} keep"}
    - tell: ["a book ~have {all} pages", "{A} ~read {share} of [it|the book]"]
      ask: {used: "how many pages ~do {A} read", left: "how many pages [^be left|~do {A} still have] to read"}
    - let: money all*2 as money; spent = money * share as money; kept = money - spent as money
      tell: ["{A} ~[have|earn|get] {money}", "{A} ~spend {share} of [it|the money] on {items}"]
      ask: {spent: "how much ~do {A} spend", kept: "how much [money |]~be left"}
    - let: rest used*1; start = rest / (1 - share)
      tell: ["{A} ~{lose} {share} of {his} {items}", "{A} ~have {rest} left"]
      ask: {start: "how many {items} did {A} have @first"}
    - let: second 1/2, 1/3, 1/4 as part; next = left * second; end = left - next
      tell: ["{A} ~have {all} {items}", "{A} ~{lose} {share} of them and ~give {second} of the [rest|remainder] to {B}"]
      ask: {next: "how many {items} ~do {B} get", end: "how many {items} ~do {A} have left"}
    - ask:
        used: |
          @find {share} of {all}
          how much is {share} of {all}
        all: "{share} of a number is {used}. What is the number"

  fractions of a whole:
    kind: fraction
    weight: 2.2
    cast: wholes
    scenes:
    - &like
      let: bottom 4..12; one 1/bottom..1 by 1/bottom as /bottom; two 1/bottom..1 by 1/bottom as /bottom; both = one + two as fraction; left = 1 - one - two as fraction; gap = one - two as fraction
      tell:
      - "{A} ~{act} {one} of a {whole} and {B} ~{act} {two} of [it|the same {whole}]"
      ask:
        both: |
          what fraction of the {whole} ^do they {act} @together
          how much of the {whole} ^do they {act} @total
        left: "[what fraction|how much] of the {whole} ~[be left|remain]"
        gap: how much more of the {whole} ~do {A} {act} than {B}
    - <<: *like
      let: &unlike one 1/2, 1/3, 2/3, 1/4, 2/5, 3/5, 3/8, 5/12, 3/10 as fraction; two 1/3, 1/4, 1/5, 1/6, 1/8, 1/10, 2/9 as fraction; both = one + two as fraction; left = 1 - one - two as fraction; gap = one - two as fraction
    - let: *unlike
      tell: ["{A} ~{act} {one} of a {whole} {when} and {two} of it {later}"]
      ask:
        both: "[what fraction|how much|what part] of the {whole} ~do {A} {act} @total"
        left: what fraction [of the {whole} |]~be left
    - let: bottom 3..12; one 1/bottom..1 by 1/bottom as /bottom; left = 1 - one as fraction
      tell: ["{A} ~{act} {one} of a {whole}"]
      ask: {left: "[what fraction|how much] of the {whole} ~[be left|remain]"}
    - let: one 1/2, 2/3, 3/4, 4/5, 5/6 as fraction; two 1/2, 1/3, 1/4, 2/3 as part; part = one * two as fraction
      tell: ["{one} of a {whole} ~be left", "{A} ~{act} {two} of what ~be left"]
      ask: {part: "what fraction of the whole {whole} is that"}
    - let: slices 6, 8, 10, 12, 16; eaten 2..slices-1; part = eaten / slices as fraction; left = (slices - eaten) / slices as fraction
      tell: ["a [pizza|cake|pie] ~be cut into {slices} equal [slices|pieces]", "{A} ~[eat|take|serve] {eaten} of them"]
      ask: {part: "what fraction [of it |]is that", left: "what fraction [of it |]~be left"}

  fractional amounts:
    kind: fraction
    weight: 2.4
    cast: measures
    let: bottom 2, 3, 4, 4, 5, 6, 8, 10; one 1/bottom..1 by 1/bottom, 1..6 by 1/bottom as fraction; two 1/2, 1/3, 1/4, 3/4, 2/3, 1/bottom..3 by 1/bottom as fraction; count 2..12
    scenes:
    - let: both = one + two as fraction; gap = one - two as fraction
      tell: ["{A} ~use {one} {units} of {stuff} {when} and {two} {units} {later}"]
      ask:
        both: how [much {stuff}|many {units}] ~do {A} use @total
        gap: how much more [{stuff} |]~do {A} use {when} than {later}
    - let: left = one - two as fraction
      tell: ["{A} ~have {one} {units} of {stuff}", "{A} ~{use} {two} {units}[| of it]"]
      ask: {left: "how much [{stuff} |][~be left|~do {A} have left]"}
    - let: both = one + two as fraction; gap = one - two as fraction
      tell: ["{A} ~[walk|run|jog] {one} miles and {B} ~[walk|run] {two} miles"]
      ask:
        both: how far ^do they go @together
        gap: how much [farther|further] ~do {A} go[| than {B}]
    - let: short = one - two as fraction
      tell: ["a recipe ~[call for|need] {one} cups of [flour|milk|sugar]", "{A} [only ~have|already <add] {two} cups"]
      ask: {short: "how [much more|many more cups] ~do {A} need"}
    -
      let: all = two * count as fraction
      tell: ["[each|one] [batch|project|order] ~[take|need|use] {two} {units} of {stuff}"]
      ask: {all: "how [much {stuff} ~be|many {units} ^be] needed for {count} of them"}
    - let: size 1/2, 1/3, 1/4, 3/4, 2/3, 1/8, 1/5 as fraction; made = count / size
      tell: ["{A} ~have {count} {units} of {stuff}", "{A} ~[divide|split] it into {pieces} of {size} {unit} each"]
      ask: {made: "how many {pieces} ~[do {A} get|can {A} make]"}
    - let: each = one / count as fraction
      tell: ["{count} [friends|people] ^share {one} {units} of {stuff} @equally"]
      ask: {each: "how much [{stuff} |]~do each of them get"}
    - let: all = two * count as fraction
      tell: ["{A} ~[walk|run|swim] {two} miles @per day"]
      ask: {all: "how [far|many miles] ~do {A} go in {count} days"}

  what fraction:
    kind: fraction
    weight: 1
    cast: populations pairs
    let: ones 2..20; twos 2..20; all = ones + twos
    scenes:
    - cast: populations
      let: part = ones / all as fraction; rest = (all - ones) / all as fraction
      tell: ["[there ^be {all} {items} {place}, and {ones} of them {trait}|{ones} [out |]of the {all} {items} {place} {trait}]"]
      ask: {part: "what fraction of the {items} {trait}", rest: "what fraction [of them |]{opposite}"}
    - let: part = ones / all as fraction
      tell: ["there ^be {ones} {firsts} and {twos} {seconds} {place}"]
      ask: {part: "what fraction of the {wholes} ^be {firsts}"}
    - let: part = twos / all as fraction
      tell: ["a bag ~[hold|contain] {ones} red [marbles|counters] and {twos} blue ones", "{A} ~pick one without looking"]
      ask: {part: "what is the [probability|chance] that it is blue"}

  percent of a group:
    kind: percent
    weight: 3.6
    cast: populations
    let: all 20..100 by 10, 20..400 by 20, 25..500 by 25; rate 0.05..0.95 by 0.05, 0.1..0.9 by 0.1, 0.02..0.6 by 0.02 as percent; ones = all * rate; twos = all - ones
    scenes:
    - &percentof
      tell:
      - |
        there ^be {all} {items} {place}
        {rate} of the {all} {items} {place} {trait}
      - "{rate} of [them|the {items}] {trait}"
      ask:
        ones: how many [of them |of the {items} |{items} ]{trait}
        twos: how many [of them |{items} ]{opposite}
    - *percentof
    - tell: ["{ones} {items} {place} {trait}", "[this|that] is {rate} of all the {items}"]
      ask: {all: "how many {items} ^be there @total"}
    - let: part ones*1; figure = part / all * 100; other = (all - part) / all * 100
      tell: ["[there ^be {all} {items} {place}, and {part} of them {trait}|{part} [out |]of the {all} {items} {place} {trait}]"]
      ask:
        figure: what percent[age|] of the {items} {trait}
        other: what percent[age|] [of them |]{opposite}
    - let: figure = (1 - rate) * 100
      tell: ["{rate} of the {items} {place} {trait}"]
      ask: {figure: "what percent[age|] {opposite}"}
    - let: part ones*1; figure = part / all * 100
      tell:
      - |
        {A} ~[score|get] {part} [marks |points |]out of {all} [on|in] a [test|quiz|exam]
        a team ~win {part} of its {all} [games|matches]
        {A} ~[make|hit] {part} of {his} {all} shots
      ask: {figure: "[what percent[age|] is that|what is this as a percent[age|]]"}
    - tell: ["a test ~have {all} questions", "{A} ~[get {rate} of them right|answer {rate} of them correctly]"]
      ask: {ones: "how many questions ~do {A} get right", twos: "how many [questions |]~do {A} [get wrong|miss]"}
    - &bare
      let: part ones*1; figure = part / all * 100
      ask:
        ones: |
          @find {rate} of {all}
          how much is {rate} of {all}
        all: "[{rate} of a number is {ones}. What is the number|{ones} is {rate} of what number]"
        figure: "[what percent[age|] of {all} is {part}|{part} is what percent of {all}]"
    - *bare

  percent of a price:
    kind: percent
    weight: 5.1
    cast: wares
    let: price 10..100 by 5, 20..400 by 20, 8..90 as money; rate 0.05..0.5 by 0.05, 0.1, 0.2, 0.25 as percent; part = price * rate as money
    scenes:
    - &discount
      let: sale = price - part as money
      tell:
      - "[a {item} [usually |normally |]~cost {price}|the [regular|original|usual] price of a {item} ~be {price}]"
      - |
        [in a sale |today |]it ~be [{rate} off|reduced by {rate}|discounted by {rate}|marked down {rate}]
        the store ~[offer|give] a [{rate} discount|discount of {rate}]
        {A} ~have a coupon for {rate} off
      ask:
        sale: |
          what ~be the [sale|new|reduced|discounted] price
          how much ~do [{A} pay|it cost now|it cost after the discount]
        part: how much [~be the discount|~do {A} save|money ~be taken off]
    - *discount
    - let: tax 0.04..0.1 by 0.01, 0.2 as percent; due = price * tax as money; total = price + due as money
      tell: ["{A} ~buy a {item} [for|priced at] {price}", "[the sales tax ~be {tax}|a tax of {tax} ~be added]"]
      ask:
        due: how much [tax ~do {A} pay|~be the tax]
        total: "[what ~be the total cost|how much ~do {A} pay] [with|including] tax"
    - let: total = price + part as money
      tell: ["a [family meal|dinner for a group|party lunch] ~cost {price}", "{A} ~[leave|add] a [{rate} tip|tip of {rate}]"]
      ask: {part: "how much ~be the tip", total: "how much ~do {A} pay @total"}
    - let: total = price + part as money
      tell: ["a {item} ~cost {price}", "the price ~[go up|rise|increase] by {rate}"]
      ask: {total: "what ~be the new price", part: "by how much ~do the price go up"}
    - let: sale = price * (1 - rate) as money
      tell: ["after a {rate} discount, a {item} ~cost {sale}"]
      ask: {price: "what was the [original price|price before the discount]"}
    - let: old price*1 as money; new price+part as money; figure = (new - old) / old * 100
      tell: ["the price of a {item} ~[rise|go up|increase] from {old} to {new}"]
      ask: {figure: "[what is the percent[age|] increase|by what percent ~do it go up]"}
    - let: old price*1 as money; new price-part as money; figure = (old - new) / old * 100
      tell: ["[the price of a {item} ~[fall|drop] from {old} to {new}|a {item} that was {old} is now on sale for {new}]"]
      ask: {figure: "[what is the percent[age|] [decrease|discount]|by what percent was it reduced]"}
    - let: rest = price - part as money
      tell: ["{A} ~[earn|get] {price}[| a week]", "{A} ~save {rate} of it and ~spend the rest"]
      ask: {part: "how much ~do {A} save", rest: "how much ~do {A} spend"}
    - let: sum 100..2000 by 100 as money; yearly 0.02..0.08 by 0.01 as percent; years 2..6; interest = sum * yearly * years as money
      tell: ["{A} ~[put|deposit|invest] {sum} in an account that ~pay {yearly} simple interest [a|per] year"]
      ask: {interest: "how much interest ~do {A} earn in {years} years"}
    - let: old 40..900 by 20; more = old + old * rate; fewer = old - old * rate
      tell: ["last year a [club|school|choir] had {old} members"]
      ask:
        more: this year it has {rate} more. How many members does it have now
        fewer: the number has [fallen|dropped|decreased] by {rate}. How many members are there now
    - let: old 40..900 by 20; new old+old*rate; figure = (new - old) / old * 100
      tell: ["the number of [visitors|students|members] ~[grow|rise] from {old} to {new}"]
      ask: {figure: "what is the percent[age|] [increase|change]"}

  ratio:
    kind: ratio
    weight: 3.9
    cast: pairs
    let: p 1..7; q 2..9; apart = (p - q) * (p - q); unit 2..12; ones unit*p; twos = ones / p * q
    scenes:
    - &term
      tell:
      - |
        the ratio of {firsts} to {seconds} {place} ~be {p}[:| to | : ]{q}
        {place} there ^be {p} {firsts} for every {q} {seconds}
      - there ^be {ones} {firsts}
      - there ^be {twos} {seconds}
      ask:
        ones: how many {firsts} ^be there
        twos: how many {seconds} ^be there
    - *term
    -
      let: all unit*(p+q); first = all / (p + q) * p; second = all / (p + q) * q
      tell:
      - the ratio of {firsts} to {seconds} {place} ~be {p}[:| to ]{q}
      - there ^be {all} {wholes} [in all|altogether|in total]
      ask: {first: "how many [{firsts} ^be there|^be {firsts}]", second: "how many {seconds} ^be there"}
    - let: all unit*(p+q)*5 as money; first = all / (p + q) * p as money; second = all / (p + q) * q as money
      tell: ["{A} and {B} ^[share|split|divide] {all} in the ratio [of |]{p}:{q}"]
      ask: {first: "how much ~do {A} get", second: "how much ~do {B} [get|receive]"}
    - let: all = ones / p * (p + q)
      tell: ["{A} ~mix [juice and water|blue and yellow paint] in the ratio {p}:{q}", "{A} ~use {ones} liters of the first"]
      ask: {twos: "how many liters of the second ~do {A} need", all: "how many liters of the mixture ~do {A} make"}

  averages:
    kind: average
    weight: 4.1
    cast: deeds
    let: one low..high; two low..high; three low..high
    scenes:
    - let: mean = (one + two + three) / 3
      tell:
      - |
        {A} ~{act} {one} {items} {when}, {two} {later} and {three} {last}
        {A} ~{act} {one} {items}, {B} ~{act} {two} and {C} ~{act} {three}
      ask: {mean: "[what ~be the [average|mean] number of {items}|how many {items} is that on average]"}
    - let: four low..high; mean = (one + two + three + four) / 4 as decimal
      ask: {mean: "@find the [average|mean] of {one}, {two}, {three}[,|] and {four}"}
    - let: mean = (one + two + three) / 3
      ask: {mean: "@find the [average|mean] of [the numbers |]{one}, {two} and {three}"}
    - let: mean = (one + two) / 2 as decimal
      ask: {mean: "[@find the [average|mean] of|what number is halfway between] {one} and {two}"}
    - let: four low..high; five low..high; mean = (one + two + three + four + five) / 5
      tell: ["from Monday to Friday, {A} ~{act} {one}, {two}, {three}, {four} and {five} {items}"]
      ask: {mean: "what ~be the [average|mean] [per day|number of {items} a day]"}
    - let: p 55..100; q 55..100; r 55..100; mean = (p + q + r) / 3
      tell:
      - |
        {A}'s [test|quiz|exam] [scores|marks] ^be {p}, {q} and {r}
        {A} ~[get|score] {p} in math, {q} in science and {r} in English
        {A} ~score {p} and {q} on {his} first tests
      ask:
        mean: what ~be {his} [average|mean][ score| mark|]
        r: what must {A} score on the third test to have an average of {mean}
    - let: p 60..100; q 60..100; r 60..100; s 60..100; mean = (p + q + r + s) / 4
      tell:
      - |
        in {his} spelling tests {A} ~[get|score] {p}, {q}, {r} and {s}
        so far {A}'s test scores ^be {p}, {q} and {r}
      ask:
        mean: what ~be {his} [average|mean] score
        s: what score ~do {A} need on the next test [for an average of|to average] {mean}
    - let: p 10..35; q 10..35; r 10..35; s 10..35; mean = (p + q + r + s) / 4 as decimal
      tell: ["[the midday temperatures ^be {p}, {q}, {r} and {s} degrees|some parcels ^weigh {p} kg, {q} kg, {r} kg and {s} kg|some plants ^be {p} cm, {q} cm, {r} cm and {s} cm tall]"]
      ask: {mean: "what is the [average|mean]"}
    - let: count 3..12; all = one * count
      tell:
      - |
        {A} ~{act} {all} {items} in {count} days
        {A} ~{act} an average of {one} {items} a day for {count} days
      ask:
        one: "[on average, how many {items} ~do {A} {act} per day|what ~be {his} daily average]"
        all: how many {items} ~do {A} {act} @total
    - let: count 3..9; all = one * count
      tell: ["the [mean|average] of {count} numbers is {one}"]
      ask: {all: "what is their [sum|total]"}
