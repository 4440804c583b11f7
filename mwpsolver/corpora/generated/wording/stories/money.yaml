parts:
  # Each defines `cost`, the price of all that is bought.
  purchase:
  - let: cost cheap..dear, cheap..dear by 0.05, cheap-0.01..dear as money
    tell:
    - |
      {A} ~buy a {item} [for|that ~cost|priced at] {cost}
      {A} ~spend {cost} on [a {item}|{items}]
      {A} ~buy a {item}
    ask: {cost: "how much ~do [the {item} cost|{A} spend]"}
  - &several
    let: count 2..9; price cheap..dear, cheap..dear, cheap..dear by 0.25 as money; cost = count * price as money
    tell:
    - |
      {A} ~[buy|order|get] {count} {items} [at|for|that ^cost] {price} each
      {A} ~[buy|order] {count} {items}
      {A} ~buy some {items}
    - |
      each {item} ~[cost|be] {price}
      [the {items}|they] ^[cost|be] {price} [each|apiece]
    ask:
      count: how many {items} ~do {A} buy
      price: how much ~do [each|one] {item} cost
  - *several
  - &two
    let: price cheap..dear, cheap..dear by 0.05 as money; other cheap2..dear2, cheap2..dear2 by 0.05 as money; cost = price + other as money
    tell:
    - |
      {A} ~buy a {item} for {price} and a {item2} for {other}
      {A} ~spend {price} on {items} and {other} on {items2}
      {A} ~buy a {item} and a {item2}
    - |
      the {item} ~cost {price} and the {item2} ~cost {other}
      the {item} ~cost {price}
    ask: {other: "how much ~do the {item2} cost"}
  - *two
  - let: count 2..8; price cheap..dear, cheap..dear by 0.5 as money; other cheap2..dear2 as money; cost = count * price + other as money
    tell:
    - |
      {A} ~buy {count} {items} [at|for] {price} each and a {item2} for {other}
      {A} ~buy a {item2} for {other} and {count} {items} that ^cost {price} each
      {A} ~buy a {item2} for {other} and some {items} at {price} each
      {A} ~buy {count} identical {items} and a {item2} that ~cost {other}
    ask:
      count: how many {items} ~do {A} buy
      price: how much ~do each {item} cost
  - let: count 2..6; price cheap..dear as money; number 2..6; other cheap2..dear2, cheap2..dear2 by 0.5 as money; cost = count * price + number * other as money
    tell:
    - |
      {A} ~buy {count} {items} at {price} each and {number} {items2} at {other} each
      {items} ^cost {price} each and {items2} ^cost {other} each
    - "{A} ~[buy|order] {count} {items} and {number} {items2}"
  - let: price cheap..dear by 0.05 as money; other cheap2..dear2 by 0.25 as money; third cheap3..dear3 as money; cost = price + other + third as money
    tell: ["{A} ~buy a {item} for {price}, a {item2} for {other} and a {item3} for {third}"]

  wallet:
  - let: had 10..60, 10..100 by 5, 20..300 by 10, 8..50 by 0.25 as money
    tell:
    - |
      {A} ~have {had}[| to spend| in {his} wallet]
      {A} ~[save|earn|get] {had}
      {A} ~have some money

stories:
  bill:
    kind: money
    weight: 3
    cast: goods
    parts: purchase
    tell: ["[{A} ~[pay|spend] {cost} [in all|in total|altogether]|the [total|bill] ~[come to|be] {cost}]"]
    ask:
      cost: |
        how much [money |]~do {A} [spend|pay] @total
        what ~be the total [cost|price|bill]
        how much ~do [it all cost|{A} have to pay]
        how many {dollars} ~do {A} spend
    aside: &shop |
      a {item3} in the same store ~cost {cash}
      {C} ~spend {cash} in the same store
      {C} ~buy {few} {items3}

  change:
    kind: money
    weight: 2.2
    cast: goods
    parts: purchase
    let: paid 5, 10, 10, 20, 20, 50, 100 as money; change = paid - cost as money
    tell:
    - |
      {A} ~pay with [a {paid} [bill|note]|{paid}]
      {A} ~[give|hand] the [cashier|clerk|shopkeeper] {paid}
    - "{A} ~[get|receive] {change} [in change|change|back]"
    ask:
      change: |
        how much change [~do|should|will] {A} [get|receive]
        how much [money |]~do {A} get back
        what ~be {his} change

  spending:
    kind: money
    weight: 3
    cast: goods
    parts: wallet purchase
    let: left = had - cost as money
    tell:
    - "[{A} ~have {left} left|afterwards {A} ~have {left}|{left} ~be left over]"
    ask:
      left: |
        how much [money |]~do {A} have [left|now|left over]
        how much [money |]~[be left|remain]
        how many {dollars} ~do {A} still have
      had: how much [money |]did {A} have @first
    aside: *shop

  unit price:
    kind: money
    weight: 3
    cast: goods
    let: count 2..12; price cheap..dear, cheap..dear, cheap..dear by 0.05 as money; cost = count * price as money
    aside: |
      a {item2} ~cost {cash}
      the store ~have {some} {items2} on sale
    scenes:
    - tell:
      - |
        [a|each|one] {item} ~cost {price}
        {items} ^[cost|be|sell for] {price} each
        the price of a {item} ~be {price}
      ask:
        cost: |
          how much [^do|will|would] {count} {items} cost
          what is the [cost|price] of {count} {items}
          how much ~do {A} pay for {count} {items}
        count: how many {items} ~can {A} [buy with|get for] {cost}
    - &lot
      let: other 2..12; apart = (other - count) * (other - count); total = price * other as money
      tell:
      - |
        {count} {items} ^cost {cost}
        {A} ~pay {cost} for {count} {items}
        a [set|pack] of {count} {items} ~[cost|sell for] {cost}
      ask:
        price: |
          how much ~do [each|one|a single] {item} cost
          what is the [price per {item}|unit price|cost of each {item}]
        total: |
          how much [^do|would|will] {other} {items} cost[| at the same price]
          @find the cost of {other} {items}
        other: how many {items} ~can {A} buy for {total}
    - *lot
    - tell:
      - |
        {count} friends ^[share|split] a bill of {cost} @equally
        a [gift|meal|taxi ride] ~cost {cost}, and {count} people ^share the cost @equally
        {count} friends each ^[pay|put in] {price} for a [gift|meal]
        some friends ^split a bill of {cost}, and each ~pay {price}
      ask:
        price: how much ~do each [person|of them] pay
        cost: how much ^do they pay @total
        count: how many friends ^be there
    - let: weight 2..9, 1.5..4.5 as decimal; rate 2..9, 0.8..4 by 0.2 as money; bill = weight * rate as money
      tell:
      - "[cheese ~cost|grapes ^cost|fish ~sell for|coffee ~cost] {rate} [per|a] kilogram"
      - "{A} ~buy {weight} [kg|kilograms]"
      ask: {bill: "how much ~do {A} pay", weight: "how many kilograms ~can {A} get for {bill}"}

  earning:
    kind: money
    weight: 3.2
    let: rate 4..25, 5..15 by 0.5 as money; time 2..12; earned = rate * time as money
    cast: jobs goods
    scenes:
    - &paid
      tell:
      - |
        {A} ~[earn|make|get|charge] {rate} [for each|per] {task}[| {working}]
        {A} ~[earn|be paid] {earned} for {time} {tasks}
      ask:
        earned: how much [money |][~do|will] {A} [earn|make] for {time} {tasks}
        time: how many {tasks} ~do it take {him} to earn {earned}
        rate: how much ~do {A} [earn|get] [per|for each] {task}
    - *paid
    - let: spent 2..earned as money; left = earned - spent as money
      tell: ["{A} ~earn {rate} per {task} for {time} {tasks}", "@then{A} ~spend {spent} on {items}"]
      ask: {left: "how much [money |]~do {A} have left"}
    - let: other 2..9; all = rate * (time + other) as money
      tell: ["{A} ~earn {rate} per {task}", "{A} ~be paid for {time} {tasks} {when} and {other} {tasks} {later}"]
      ask: {all: "how much ~do {A} earn @total"}
    - tell:
      - "{A} ~[save|put aside] {rate} @per week"
      - "{A} ~want to buy a [bike|guitar|tablet|skateboard] that ~cost {earned}"
      ask:
        time: how many weeks [will it take to save enough|must {A} save]
        earned: how much [money |]will {A} [save in|have after] {time} weeks
    - let: had 5..80 as money; goal = had + earned as money
      tell:
      - "{A} ~want a [bike|camera|scooter] that ~cost {goal}"
      - "{A} [already |]~have {had}[| saved]"
      - "{A} ~save {rate} @per week"
      ask:
        time: how many weeks will it take {him} to [save the rest|have enough]
        goal: how much will {A} have after {time} weeks
    - let: had 3..80, 3..40 by 0.25 as money; short 2..60 as money; goal = had + short as money
      tell:
      - "{A} ~want to buy a [bike|game|coat|present] [that ~cost|for] {goal}"
      - "{A} [only |]~have {had}"
      - "{A} ~need {short} more to buy a [bike|game|coat]"
      ask:
        short: how much more [money |]~do {A} need
        goal: how much ~do it cost
    - let: had 3..90, 3..40 by 0.05 as money; got 2..50, 2..20 by 0.25 as money; now = had + got as money
      tell:
      - |
        {A} ~have {had}[| in {his} piggy bank| in the bank]
        {A} ~have some money
      - |
        [{B} ~give {him}|{A} ~earn|{A} ~find|{A} ~deposit] [another |]{got}
        {B} ~give {him} some more
      - now {A} >have {now}
      ask:
        now: how much [money |]does {A} have now
        had: how much did {A} have @first
        got: how much did {B} give {him}
    - let: fee 2..30 as money; bill = fee + earned as money
      tell:
      - "[renting a boat|hiring a bike|a repair] ~cost {fee} plus {rate} [per|for each|an] hour"
      ask:
        bill: what is the [total |]cost for {time} hours
        time: the bill ~come to {bill}. How many hours is that
    - cast: wares
      let: price rate+1..rate+9 as money; profit = (price - rate) * time as money; margin = price - rate as money
      tell:
      - |
        a [trader|shop] ~buy {time} {items} for {rate} each and ~sell them for {price} each
        a [trader|shop] ~buy a {item} for {rate} and ~sell it for {price}
      ask:
        profit: "[what is the total profit|how much profit ~be made on all of them]"
        margin: what is the profit on [one|each] {item}

  admission:
    kind: money
    weight: 0.9
    let: adult 6..25 as money; child 2..adult-1 as money; adults 2..6; children 2..9, 10..30; cost = adult * adults + child * children as money
    tell:
    - "[tickets to the [zoo|circus|museum] ^cost {adult} for adults and {child} for children|an adult ticket ~cost {adult} and a child ticket ~cost {child}]"
    - |
      [a group of |]{adults} adults and {children} children ^[go|buy tickets]
      {adults} adults ^go with some children
    - they ^pay {cost} in all
    ask:
      cost: |
        how much ^do they pay @total
        what is the [total |]cost for {adults} adults and {children} children
      children: how many children ^be there

  small change:
    kind: money
    weight: 2
    cast: coins
    let: one 2..9, 2..20; two 2..9
    scenes:
    - let: value = one * worth; amount = one * worth / 100 as money
      tell: ["{A} ~[have|find|save] {one} {coins}"]
      ask:
        value: "[how many cents [is that|~do {A} have]|what is their value in cents]"
        amount: how [many dollars is that|much is that in dollars]
    - let: value = one * worth + two * worth2; amount = (one * worth + two * worth2) / 100 as money; count = one + two
      tell: ["[{A} ~have|in a jar there ^be|{A} ~find] {one} {coins} and {two} {coins2}"]
      ask:
        value: |
          how many cents [is that|^be they worth] @total
          how much money is that in cents
        amount: how much money is that in dollars
        count: how many coins ^be there
    - let: value = one * worth + two
      tell: ["{A} ~have {one} {coins} and {two} pennies"]
      ask: {value: "how many cents ~do {A} have"}
    - let: count = two * 100 / worth
      ask: {count: "how many {coins} [are there in|make] {two} dollars"}
    - let: got 2..12; count = one + got
      always: two
      tell: ["{A} ~have {one} {coins} and {two} {coins2}", "{B} ~give {him} {got} [more |]{coins}"]
      ask: {count: "how many {coins} does {A} have now"}
    - let: price 5..95 by 5, 6..60 as cents; value = price * one; amount = price * one / 100 as money
      tell: ["[a sticker ~cost {price}|stickers ^be {price} each]"]
      ask:
        value: how many {cents} ^do {one} stickers cost
        amount: "[how many {dollars} ^do {one} stickers cost|what is the cost of {one} stickers in {dollars}]"
    - let: price 15..95 as cents; back = 100 - price
      tell: ["{A} ~buy a [pencil|lollipop|stamp] for {price} and ~pay with a dollar"]
      ask: {back: "how many cents ~do {A} get back"}
    - let: had 30..99 as cents; price 5..had as cents; left = had - price as cents
      tell: ["{A} ~have {had}", "{A} ~[spend {price} on|pay {price} for] a [pencil|lollipop|stamp|whistle]"]
      ask: {left: "how [much money|many {cents}] ~do {A} have left"}
    - let: note 5, 10, 20, 50 as money; value = one * note as money
      tell:
      - |
        {A} ~have {one} [bills|notes] worth {note} each
        {A} ~have {value}, all in [bills|notes] of {note}
      ask: {value: "how much money ~do {A} have", one: "how many of them ~do {A} have"}
