parts:
  operands:
  - let: p 2..20; q 2..12
  - let: p 10..99; q 2..60
  - let: p 10..200 by 10; q 2..99
  - let: p 100..999; q 11..500
  - let: p 1000..9999; q 100..3000
  - let: p 0.5..20 by 0.1 as decimal; q 0.05..9 by 0.05 as decimal
  - let: p 1/2, 2/3, 3/4, 5/6, 7/8, 4/5, 5/2 as fraction; q 1/2, 1/3, 1/4, 1/6, 3/8, 2/5 as fraction
  factors:
  - let: p 2..12; q 2..12
  - let: p 2..12; q 2..12
  - let: p 11..99; q 2..25
  - let: p 12..400; q 2..10, 10, 100
  - let: p 0.2..9 by 0.1 as decimal; q 2..12

stories:
  sums:
    kind: arithmetic
    weight: 1.4
    parts: operands
    let: sum = p + q as number
    ask:
      sum: |
        what is {p} [plus|+|added to|and] {q}
        [@find|how much is] {p} + {q}
        {p} + {q} = [?|]
        add {p} [and|to] {q}.
        @find the [sum|total] of {p} and {q}
        what [number |]is {q} [more|greater|larger] than {p}
        increase {p} by {q}.
        what do you get [if|when] you add {q} to {p}
      p: |
        what number [plus {q} equals|added to {q} gives] {sum}
        ? + {q} = {sum}
        {sum} is {q} more than what number
      q: |
        what must be added to {p} to [make|get] {sum}
        {p} + [?|__] = {sum}
        the sum of {p} and another number is {sum}. What is the other number

  differences:
    kind: arithmetic
    weight: 1.8
    parts: operands
    let: gap = p - q as number
    ask:
      gap: |
        what is {p} [minus|take away|less] {q}
        how much is {p} minus {q}
        @find {p} [-|−] {q}
        {p} - {q} = [?|]
        [subtract|take|take away] {q} from {p}.
        what is {q} subtracted from {p}
        @find the difference between [{p} and {q}|{q} and {p}]
        what [number |]is {q} [less|fewer|smaller] than {p}
        how much [more|greater|bigger] is {p} than {q}
        how much [less|smaller] is {q} than {p}
        [decrease|reduce] {p} by {q}.
      p: |
        what number minus {q} [is|equals] {gap}
        [?|__] - {q} = {gap}
        when {q} is subtracted from a number, the result is {gap}. What is the number
      q: |
        what must be [subtracted|taken] from {p} to [leave|get] {gap}
        {p} - [?|__] = {gap}

  products:
    kind: arithmetic
    weight: 2.5
    parts: factors
    let: product = p * q as decimal
    ask:
      product: |
        [what is|how much is] {p} [times|multiplied by] {q}
        @find {p} [×|x|*] {q}
        {p} [×|x|*] {q} = [?|]
        multiply {p} [by|and] {q}.
        @find the product of {p} and {q}
        what [is|are] {q} [groups|lots] of {p}
      p: |
        [what is|how much is] {product} divided by {q}
        @find {product} [÷|/] {q}
        {product} ÷ {q} = [?|]
        [divide {product} by {q}|divide {q} into {product}|share {product} into {q} equal parts].
        @find the quotient of {product} and {q}
        what number [times|multiplied by] {q} [is|equals|gives] {product}
        {q} × [?|__] = {product}
      q: |
        how many times does {p} go into {product}
        the product of {p} and another number is {product}. Find the other number.

  expressions:
    kind: arithmetic
    weight: 2.1
    let: p 2..12, 5..60; q 2..12; r 2..9
    scenes:
    - let: value = p + q * r
      ask: {value: "[@find {p} + {q} × {r}|what is {p} more than the product of {q} and {r}|add {p} to {q} times {r}.]"}
    - let: value = (p + q) * r
      ask: {value: "[@find ({p} + {q}) × {r}|add {p} and {q}, then multiply by {r}.|what is {r} times the sum of {p} and {q}]"}
    - let: value = p * q - r
      ask: {value: "[@find {p} × {q} - {r}|subtract {r} from the product of {p} and {q}.|what is {r} less than {p} times {q}]"}
    - let: value = (p - q) * r
      ask: {value: "[@find ({p} - {q}) × {r}|multiply the difference between {p} and {q} by {r}.]"}
    - let: value = (p + q) / r
      ask: {value: "[@find ({p} + {q}) ÷ {r}|divide the sum of {p} and {q} by {r}.]"}
    - let: value = p / r + q
      ask: {value: "[@find {p} ÷ {r} + {q}|divide {p} by {r} and then add {q}.]"}
    - let: value = p + q - r
      ask: {value: "[what is {p} plus {q} minus {r}|{p} + {q} - {r} = ?|take {r} from the sum of {p} and {q}.]"}
    - let: value = p + q + r; product = p * q * r
      ask:
        value: "[@find {p} + {q} + {r}|add {p}, {q} and {r}.|what is the sum of {p}, {q} and {r}]"
        product: "[@find {p} × {q} × {r}|what is the product of {p}, {q} and {r}]"
    - let: value = p - q - r
      ask: {value: "[what is {p} minus {q} minus {r}|{p} - {q} - {r} = ?]"}
    - let: square = q * q; cube = r * r * r; big q*q; root = sqrt(big)
      ask:
        square: "[what is {q} squared|@find the square of {q}]"
        cube: what is {r} cubed
        root: "[@find the square root of {big}|what number multiplied by itself gives {big}]"
    - let: factor 2 as times; value = factor * p; share 1/2 as part; half = share * p as decimal
      ask: {value: "what is {factor} {p}", half: "what is {share} of {p}"}
    - let: value = p * 10 + r; large = r * 100 + q * 10; digit = 10 - q
      ask:
        value: what number is {p} tens and {r} ones
        large: what number is made of {r} hundreds and {q} tens

  think of a number:
    kind: puzzle
    weight: 1.8
    let: secret 2..12, 3..40; p 2..9; q 2..25
    tell:
    - "[I think of a number|I am thinking of a number|think of a number|{C} >think of a number|{C} >pick a secret number]"
    ask:
      secret: |
        what [is|was] the [number|original number|starting number]
        find the number.
    scenes:
    - let: result = secret * p + q
      tell: ["it is multiplied by {p} and then {q} is added", &result "the [result|answer] is {result}"]
    - let: result = secret * p - q
      tell: ["it is multiplied by {p}, and then {q} is [subtracted|taken away]", *result]
    - let: result = (secret + q) * p
      tell: ["[adding {q} and then multiplying by {p} gives {result}|if you add {q} to it and multiply the sum by {p}, you get {result}]"]
    - let: result = (secret - q) * p
      tell: ["if you subtract {q} and then multiply by {p}, you get {result}"]
    - let: result = secret / p + q
      tell: ["[if you divide it by {p} and add {q}, you get {result}|dividing it by {p} and then adding {q} gives {result}]"]
    - let: result = secret + q
      tell: ["[when {q} is added to it, the answer is {result}|{q} more than the number is {result}|the number increased by {q} is {result}]"]
    - let: result = secret - q
      tell: ["[taking {q} away from it leaves {result}|{q} less than the number is {result}|the number decreased by {q} equals {result}]"]
    - let: result = secret * p
      tell: ["[{p} times the number is {result}|when it is multiplied by {p}, the answer is {result}]"]
    - let: result 2..15; multiple = result * p
      ask: {multiple: "what [is|was] the [number|original number]"}
      tell: ["[when it is divided by {p}, the answer is {result}|the number divided by {p} equals {result}]"]
    - let: factor 2 as times; result = secret * factor + q
      tell: ["[{factor} the number plus {q} is {result}|{q} more than {factor} the number is {result}]"]

  related numbers:
    kind: puzzle
    weight: 1.1
    let: small 3..60
    scenes:
    - let: gap 2..30; sum small*2+gap; lesser = (sum - gap) / 2; greater = (sum + gap) / 2
      tell: ["[the sum of two numbers is {sum} and their difference is {gap}|two numbers add up to {sum} and differ by {gap}]"]
      ask: {lesser: "@find the smaller number", greater: "@find the [larger|greater|bigger] number"}
    - let: sum small*2+1; lesser = (sum - 1) / 2; greater = (sum + 1) / 2
      tell: ["[the sum of two consecutive [whole |]numbers is|two consecutive numbers add up to|the numbers of two facing pages add up to] {sum}"]
      ask: {lesser: "what is the smaller number", greater: "what is the larger number"}
    - let: count 3; sum small*3; middle = sum / count; lesser = sum / count - 1; greater = sum / count + 1
      tell: ["the sum of {count} consecutive [numbers|integers] is {sum}"]
      ask: {middle: "what is the middle number", lesser: "what is the smallest of them", greater: "what is the largest"}
    - let: factor 2..6 as times; sum = small * (factor + 1); large = small * factor
      tell: ["a number is {factor} [as large as |]another", "their sum is {sum}"]
      ask: {small: "what is the smaller number", large: "what is the larger number"}

  sequences:
    kind: sequence
    weight: 1.6
    let: first 2..30; step 2..12; place 5..20
    scenes:
    - let: p first*1; q p+step; r q+step; s r+step; next = s + (q - p)
      always: r
      tell: ["[a pattern goes|look at the sequence|{C} >count] {p}, {q}, {r}, {s}"]
      ask: {next: "[what number comes next|what is the next [number|term]]"}
    - let: p first+step*5; q p-step; r q-step; next = r - (p - q)
      ask: {next: "what [is the next number in the pattern|comes next in the sequence] {p}, {q}, {r}"}
    - let: times 2..4; p 2..6; q p*times; r q*times; s r*times; next = s * (q / p)
      always: r
      ask: {next: "what is the next number in the [pattern|sequence] {p}, {q}, {r}, {s}"}
    - let: term = first + (place - 1) * step
      tell: ["a [sequence|pattern] [starts at|begins with] {first} and [goes up by {step} each time|adds {step} at each step]"]
      ask: {term: "what is term number {place}"}
    - let: term = first + (place - 1) * step
      tell: ["the first row of a [theater|hall] has {first} seats", "each row has {step} more seats than the row before"]
      ask: {term: "how many seats are in row {place}"}
    - let: end = first + place * step
      tell: ["a [plant|tree] is {first} cm tall and grows {step} cm every week"]
      ask: {end: "how tall will it be after {place} weeks", place: "after how many weeks will it be {end} cm tall"}
    - let: length = (place - 1) * step
      tell:
      - |
        {place} [trees|posts|lamps] stand in a line, {step} meters apart
        posts stand every {step} meters along a path of {length} meters, at both ends too
      ask: {length: "how far is it from the first to the last", place: "how many posts are there"}
    - let: line = first + step + 1
      tell: ["{A} ~be standing in a line", "there ^be {first} people in front of {him} and {step} behind {him}"]
      ask: {line: "how many people ^be in the line"}
