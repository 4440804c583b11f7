parts:
  # Each defines `mine` and `yours`, and how they compare.
  owning:
  - let: yours low..high; gap 2..high; mine = yours + gap
    tell:
    - &yours |
      {B} ~have {yours} {items}
      {B} ~[own|have] {yours} {items}[| in a {box}]
    - &mine |
      {A} ~have {mine} {items}
      there ^be {mine} {items} in {A}'s {box}
    - |
      {A} ~have {gap} more [{items} |]than {B}
      {A} ~have {gap} {items} more than {B}
      {B} ~have {gap} @fewer [{items} |]than {A}
    ask:
      gap: |
        how many more [{items} |]~do {A} have than {B}
        how many fewer {items} ~do {B} have than {A}
        how many more {items} ~do {B} need to have as many as {A}
  - let: mine low..high; gap 2..high; yours = mine + gap
    tell:
    - *mine
    - *yours
    - |
      {A} ~have {gap} @fewer [{items} |]than {B}
      {A} ~have {gap} {items} less than {B}
      {B} ~have {gap} more [{items} |]than {A}
      {A} ~need {gap} more {items} to have as many as {B}
    ask:
      gap: |
        how many more {items} [~do {B} have than {A}|than {A} ~do {B} have]
        how many @fewer {items} ~do {A} have[| than {B}]
        what is the difference between their numbers of {items}
  - &times
    let: mine 2..12, 2..40; factor 2, 2..9 as times; yours = mine * factor
    tell:
    - *mine
    - *yours
    - |
      {B} ~have {factor} as many [{items} |]as {A}
      {B} ~have {factor} the number of {items} that {A} ~have
    ask:
      factor: how many times as many {items} ~do {B} have as {A}
  - *times
  - let: mine 4..60; share 1/2, 1/2, 1/3, 1/4 as part; yours = mine * share
    tell:
    - *mine
    - *yours
    - "{B} ~have {share} as many [{items} |]as {A}"

stories:
  owners:
    kind: compare
    weight: 4
    shuffle: true
    parts: owning
    cast: things
    ask:
      mine: |
        how many {items} ~do {A} have
        how many [{items} |]~do {A} [have|own]
      yours: |
        how many {items} ~do {B} have
        [@find the number of {items} that {B} ~have|how many ~do {B} have]
    aside: &others |
      {C} ~have {some} {items}
      {A} [also |]~have {some} {items2}
      {B} ~have {some} {items2}
      {C} ~have {few} more {items2} than {A}

  owners together:
    kind: compare
    weight: 2.2
    parts: owning
    cast: things
    scenes:
    - &both
      let: both = mine + yours
      hide: mine yours
      ask:
        both: |
          how many {items} ^do they have @together
          how many {items} ^do {A} and {B} have @together
          what is the total number of {items} that they ^have
          how many {items} ^do the two of them have
          how many {items} ^do they have @total
    - *both
    - let: step 2..20; third = yours + step
      hide: yours
      tell:
      - "[{C} ~have {step} more [{items} |]than {B}|{B} ~have {step} fewer than {C}]"
      ask: {third: "how many {items} ~do {C} have"}
    - let: step 2..yours; third = yours - step; all = mine + yours + third
      hide: yours
      tell:
      - "{C} ~have {step} @fewer [{items} |]than {B}"
      ask:
        third: how many {items} ~do {C} have
        all: how many {items} ^do [they all have together|the children have in all]
    - let: scale 2..4 as times; third = yours * scale
      hide: yours
      tell:
      - "{C} ~have {scale} as many as {B}"
      ask: {third: "how many {items} ~do {C} have"}

  more than a multiple:
    kind: compare
    weight: 0.8
    shuffle: true
    cast: things
    let: yours 3..30; factor 2, 2..5 as times; gap 2..12
    tell:
    - "{B} ~have {yours} {items}"
    - "{A} ~have {mine} {items}"
    ask:
      mine: how many {items} ~do {A} have
      yours: how many {items} ~do {B} have
    scenes:
    - let: mine = yours * factor + gap
      tell: ["{A} ~have {gap} more than {factor} [as many {items} as {B}|the number of {items} {B} ~have]"]
    - let: mine = yours * factor - gap
      tell: ["{A} ~have {gap} @fewer than {factor} [as many {items} as {B}|the number of {items} {B} ~have]"]

  doers:
    kind: compare
    weight: 3
    shuffle: true
    cast: deeds
    let: yours low..high
    tell:
    - |
      {A} ~{act} {mine} {items}[| {when}] [and|while|but] {B} ~{act} {yours}[| {items}]
      {A} ~{act} {mine} {items}
    - "{B} ~{act} {yours} {items}"
    ask:
      mine: how many {items} ~do {A} {act}
      yours: how many {items} ~do {B} {act}
      both: how many {items} ^do {A} and {B} {act} @together
    hide: mine
    aside: |
      {C} ~{act} {some} {items}
      {A} also ~{act} {few} {others}
    scenes:
    - &doersgap
      let: gap 2..high; mine = yours + gap; both = mine + yours
      tell:
      - |
        {A} ~{act} {gap} more {items} than {B}
        {B} ~{act} {gap} @fewer {items} than {A}
      ask:
        gap: |
          how many more {items} ~do {A} {act} than {B}
          how many more {items} ~do {A} {act}
          how many fewer {items} ~do {B} {act}[| than {A}]
    - *doersgap
    - let: factor 2, 2..5 as times; mine = yours * factor; both = mine + yours; lead = mine - yours
      tell: ["{A} ~{act} {factor} as many {items} as {B}"]
      ask: {lead: "how many more {items} ~do {A} {act} than {B}"}

  occasions:
    kind: compare
    weight: 3
    cast: deeds
    let: one low..high; two low..high; three low..high
    tell:
    - |
      {A} ~{act} {one} {items} {when}, {two} {later} and {three} {last}
      {A} ~{act} {one} {items} {when} and {two} [{items} |]{later}
      {A} ~{act} {one} {items} {when}
      {when}, {A} ~{act} {one} {items}
    - |
      {later}, {A} ~{act} {two}[| {items}]
      {A} ~{act} {two} {items} {later}
    aside: |
      {C} ~{act} {some} {items} {when}
      {A} also ~{act} {few} {others}
    scenes:
    - let: gap = one - two; both = one + two
      hide: two
      tell:
      - "{A} ~{act} {gap} @fewer {items} {later} than {when}"
      ask:
        gap: |
          how many more {items} ~do {A} {act} {when} than {later}
          how many fewer {items} ~do {A} {act} {later} than {when}
        two: how many {items} ~do {A} {act} {later}
        both: how many {items} ~do {A} {act} {when} and {later} [together|combined|in all]
    - let: gap = two - one; both = one + two
      hide: two
      tell:
      - "{later}, {A} ~{act} {gap} more [{items} |]than {when}"
      ask:
        gap: how many more {items} ~do {A} {act} {later} than {when}
        two: how many {items} ~do {A} {act} {later}
        one: how many {items} ~do {A} {act} {when}
        both: how many {items} ~do {A} {act} {when} and {later} @total
    - let: gap = three - one; pair = two + three
      tell:
      - "{last}, {A} ~{act} {three}[| {items}]"
      ask:
        gap: how many more {items} ~do {A} {act} {last} than {when}
        pair: how many {items} ~do {A} {act} {later} and {last}[| together]

  sizes:
    kind: compare
    weight: 2.2
    shuffle: true
    cast: traits
    let: small low..high
    tell:
    - |
      the {noun} of the {one} is {large} {units}
      the {one} [has a {noun} of {large} {units}|measures {large} {units}]
    - |
      the {noun} of the {other} is {small} {units}
      the {other} has a {noun} of {small} {units}
    ask:
      large: "[how {much} is the {one}|what is the {noun} of the {one}]"
      small: "[how {much} is the {other}|@find the {noun} of the {other}]"
    scenes:
    - &sizegap
      let: gap 2..high/2; large = small + gap
      tell:
      - |
        the {one} is {gap} {units} {more} than the {other}
        the {other} is {gap} {units} {less} than the {one}
      ask:
        gap: |
          how [much|many {units}] {more} is the {one}[| than the {other}]
          how much {less} is the {other} than the {one}
          what is the difference in {noun}
    - *sizegap
    - let: factor 2, 2..8 as times; large = small * factor
      tell:
      - the {one} is {factor} as {much} as the {other}
      ask: {factor: "how many times [as {much} as|{more} than] the {other} is the {one}"}

  people and prices:
    kind: compare
    weight: 2
    scenes:
    - let: small 95..165; gap 2..30; large = small + gap
      tell:
      - "{A} is {large} [cm|centimeters] tall"
      - "{B} is {small} cm tall"
      - "[{A} is {gap} cm taller than {B}|{B} is {gap} cm shorter than {A}]"
      ask: {large: "how tall is {A}", small: "how tall is {B}", gap: "how much [taller is {A}|shorter is {B}]"}
    - let: small 20..70; gap 2..25; large = small + gap; both = small + large
      hide: large
      tell:
      - "{A} >weigh {small} [kg|kilograms]"
      - "{B} >weigh {large} kg"
      - "[{B} is {gap} kg heavier than {A}|{A} >weigh {gap} kg less than {B}]"
      ask:
        large: how much does {B} weigh
        small: how [much does {A} weigh|heavy is {A}]
        gap: how much [heavier is {B} than {A}|more does {B} weigh]
        both: what is their [total|combined] weight
    - &prices
      cast: wares
      let: small 10..90, 10..60 by 0.05 as money; gap 2..15, 0.5..6 by 0.25 as money; large = small + gap as money; both = small + large as money
      hide: large
      tell:
      - a {item} ~cost {small}
      - a {item2} ~cost {large}
      - |
        a {item2} ~cost {gap} more than a {item}
        a {item} ~[be {gap} cheaper|cost {gap} less] than a {item2}
      ask:
        large: how much ~[do a {item2} cost|be a {item2}]
        small: what ~be the price of a {item}
        gap: how much [more ~do the {item2} cost|cheaper ~be the {item}|more expensive ~be the {item2}]
        both: how much ^do a {item} and a {item2} cost together
    - *prices
    - cast: wares
      let: small 8..50 as money; factor 2..6 as times; large = small * factor as money; both = small + large as money
      hide: large
      tell:
      - a {item} ~cost {small}
      - a {item2} ~cost {large}
      - a {item2} ~cost {factor} as much as a {item}
      ask:
        large: how much ~do a {item2} cost
        small: how much ~do a {item} cost
        both: what is the [total cost|cost of both]
    - let: quick 9..60 by 0.1 as decimal; gap 0.2..6 by 0.1 as decimal; slow = quick + gap as decimal
      tell:
      - "{A} ~[finish|run|swim] a race in {quick} seconds"
      - "{B} ~take {slow} seconds for the race"
      - "[{A} ~be {gap} seconds faster than {B}|{B} ~be {gap} seconds slower than {A}]"
      ask: {gap: "how [much|many seconds] faster ~be {A}", slow: "how long ~do {B} take", quick: "what ~be {A}'s time"}
    - let: small 5..90 as money; gap 2..40 as money; large = small + gap as money; both = small + large as money
      hide: large
      tell:
      - "{A} ~save {small}"
      - "{B} ~save {large}"
      - "[{B} ~save {gap} more than {A}|{A} ~save {gap} less than {B}]"
      ask:
        large: how much [money |]~do {B} save
        small: how much ~do {A} save
        gap: how much more [money |]~do {B} save than {A}
        both: how much ^do they save @together

  kinds:
    kind: compare
    weight: 2.2
    cast: pairs
    let: fewer low..high
    hide: most
    tell:
    - |
      there ^be {most} {firsts} and {fewer} {seconds} {place}
      {place} there ^be {fewer} {seconds} and {most} {firsts}
      there ^be {most} {firsts} {place}
      there ^be {fewer} {seconds} {place}
    ask:
      most: how many {firsts} ^be there
      fewer: how many {seconds} ^be [there|{place}]
      all: how many [{wholes}|{firsts} and {seconds}] ^be there @total
    scenes:
    - &kindgap
      let: gap 2..high; most = fewer + gap; all = most + fewer
      tell:
      - |
        there ^be {gap} more {firsts} than {seconds}
        there ^be {gap} fewer {seconds} than {firsts}
      ask:
        gap: |
          how many more {firsts} [than {seconds} ^be there|^be there than {seconds}]
          how many fewer {seconds} [than {firsts} ^be there|^be there]
    - *kindgap
    - let: factor 2, 2..6 as times; most = fewer * factor; all = most + fewer
      tell: ["there ^be {factor} as many {firsts} as {seconds}"]

  two events compared:
    kind: compare
    weight: 1.5
    cast: things
    let: start 2*high..3*high; got low..high; lost low..high
    tell:
    - |
      {A} ~have {start} {items}
      {A} ~have a lot of {items}
    aside: *others
    scenes:
    - let: gap = got - lost
      tell: &gotlost
      - |
        {A} ~{lose} {lost} [{items} |]and ~{gain} {got} [more|new ones]
        {A} ~{gain} {got} more and then ~{lose} {lost}
      ask: {gap: "how many more {items} ~do {A} [{gain} than {lose}|have now than before]"}
    - let: gap = lost - got
      tell: *gotlost
      ask: {gap: "how many [more {items} ~do {A} {lose} than {gain}|fewer {items} ~do {A} have now than at first]"}
    - let: both = got + lost; gap = got - lost
      tell: ["{A} ~give {got} [{items} |]to {B} and {lost} to {C}"]
      ask:
        both: how many {items} ~do {A} give away @total
        gap: how many more {items} ~do [{B} get than {C}|{A} give to {B} than to {C}]

  sum and comparison:
    kind: puzzle
    weight: 1
    cast: things
    let: yours low..high
    tell: ["[{A} and {B} ^have {both} {items} @together|together, {A} and {B} ^have {both} {items}]"]
    ask:
      mine: how many [{items} |]~do {A} have
      yours: how many [{items} |]~do {B} have
    scenes:
    - let: gap 2..high; mine = yours + gap; both = yours + yours + gap
      also: yours = (both - gap) / 2
      tell: ["[{A} ~have {gap} more than {B}|{B} ~have {gap} fewer than {A}]"]
    - let: factor 2..6 as times; mine = yours * factor; both = yours * (factor + 1)
      tell: ["{A} ~have {factor} as many as {B}"]
