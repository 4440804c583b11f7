stories:
  sorts:
    kind: combine
    weight: 2.5
    cast: things
    let: ones low..high; twos low..high; all = ones + twos
    scenes:
    - tell:
      - |
        {A} ~[have|buy|{gain}] {ones} {sort} {items} and {twos} {othersort} [{items}|ones]
        {A} ~have {ones} {sort} {items}
      - "{A} [also |]~have {twos} {othersort} {items}"
      ask:
        all: |
          how many {items} ~do {A} have @total
          how many {items} [is that|^be there] @total
          @find the total number of {items}
      aside: &others |
        {A} [also |]~have {some} {items2}
        {C} ~have {some} {sort2} {items2}
    - tell:
      - "[{A} ~have {all} {items}[| in all]|there ^be {all} {items} in a {box}|a {box} ~[hold|contain] {all} {items}]"
      - |
        {ones} [of them |of the {items} |]^be {sort}[ and|, and|, while] the [rest|others] ^be {othersort}
        {twos} [of them |]^be {othersort} and the [rest|others|remaining ones] ^be {sort}
      ask:
        ones: how many [{sort} {items} ^be there|of the {items} ^be {sort}|^be {sort}]
        twos: how many [{othersort} {items} ^be there|{items} ^be {othersort}]
      aside: *others
    - &owners
      tell:
      - "{A} and {B} ^have {all} {items} @together"
      - |
        {A} ~have {ones} {items} and {B} ~have {twos}[| {items}]
        {A} ~have {ones} {items}
      - "{B} ~have {twos} {items}"
      ask:
        all: |
          how many {items} ^do [they|{A} and {B}] have @together
          if they put their {items} together, how many will there be
        ones: how many [{items} |of them |][~do {A} have|^belong to {A}]
        twos: how many [{items} |]~do {B} have
      aside: |
        {A} [also |]~have {some} {items2}
        {B} ~{gain2} {some} {items2}
    - *owners
    - let: lost 2..ones; left = ones - lost; rest = all - lost
      always: twos
      tell:
      - |
        {A} ~have {ones} {sort} {items} and {twos} {othersort} {items}
      - "{A} ~{lose} {lost} [of the |]{sort} [{items}|ones]"
      ask:
        left: how many {sort} {items} [^be left|~do {A} have now]
        rest: how many {items} ~do {A} have left @total

  one kind changes:
    kind: change
    weight: 2
    cast: things
    let: ones low..high; twos low..high; lost 2..ones; got low..high
    tell:
    - |
      {A} ~have {ones} {items} and {twos} {items2}
      {A} ~have {twos} {items2} and {ones} {items}
      {A} ~have {ones} {items} and some {items2}
      {A} ~have {twos} {items2} and some {items}
    scenes:
    - let: left = ones - lost; gone 2..twos; others = twos - gone
      tell:
      - |
        {A} ~{lose} {lost} {items} and ~{lose2} {gone} {items2}
        {A} ~give {B} {gone} {items2} and {lost} {items}
        {A} ~{lose} {lost} [of the |]{items}
        {A} ~{lose2} {gone} [of the |]{items2}
      ask:
        left: how many {items} ~do {A} [have left|still have|have now]
        others: how many {items2} [^be left|~do {A} have now]
    - let: now = ones + got; all = ones + twos + got
      tell: ["[{A} ~{gain}|{B} ~give {him}] {got} more {items}"]
      ask:
        now: how many {items} does {A} have now
        all: how many {items} and {items2} does {A} have now @total
    - let: gap = twos - (ones - lost)
      tell: ["{A} ~{lose} {lost} of the {items}"]
      ask: {gap: "how many more {items2} than {items} does {A} have now"}

  members:
    kind: combine
    weight: 2
    cast: pairs
    let: ones low..high; twos low..high; all = ones + twos
    scenes:
    - tell:
      - "[there ^be {ones} {firsts} and {twos} {seconds} {place}|{ones} {firsts} and {twos} {seconds} ^be {place}]"
      ask:
        all: |
          how many {wholes} ^be [there|{place}] @total
          what is the total number of {wholes}
    - tell:
      - there ^be {all} {wholes} {place}
      - |
        {ones} [of them |]^be {firsts} and the rest ^be {seconds}
        {twos} ^be {seconds}, and the others ^be {firsts}
      ask:
        ones: how many [{firsts} ^be there|^be {firsts}]
        twos: how many [{seconds} ^be there|of them ^be {seconds}]
    - let: groups 2..9; each = all / groups
      tell:
      - there ^be {ones} {firsts} and {twos} {seconds} {place}
      - |
        they ^be [split|divided|put|sorted] into {groups} equal groups
        they ^be [split|divided|put] into groups of {each}
      ask:
        each: how many [{wholes} |]^be in each group
        groups: how many groups ^be there
    - let: went 2..ones; left = all - went; stay = ones - went
      always: twos
      tell:
      - there ^be {ones} {firsts} and {twos} {seconds} {place}
      - "[later|the next day], {went} of the {firsts} ^be gone"
      ask:
        left: how many {wholes} ^[be left|remain]
        stay: how many {firsts} ^[be left|remain]

  with and without:
    kind: combine
    weight: 1.2
    cast: populations
    let: ones 3..40, 20..400; twos 3..40, 20..400; all = ones + twos
    tell:
    - there ^be {all} {items} {place}
    - |
      {ones} [of them|of the {items}] {trait}
      {ones} {items} {place} {trait} and {twos} {opposite}
    ask:
      twos: how many [of them |{items} |of the {items} |]{opposite}
      all: how many {items} ^be there @total

  several:
    kind: combine
    weight: 3
    cast: deeds
    let: one low..high; two low..high; three low..high
    scenes:
    - let: all = one + two
      tell:
      - |
        {A} ~{act} {one} {items} {when} and {two} [more |{items} |]{later}
        {when}, {A} ~{act} {one} {items}
        {A} ~{act} some {items} {when}
      - |
        {later}, {A} ~{act} [another |]{two}
        {A} ~{act} some more {later}
      - "[in all|altogether|in total], {A} ~{act} {all} {items}"
      ask:
        all: &askall |
          how many {items} ~do {A} {act} @total
          what is the total number of {items} {A} ~{act}
        one: how many [{items} |]~do {A} {act} {when}
        two: how many [{items} |]~do {A} {act} {later}
      aside: |
        {C} ~{act} {some} {items}
        {A} also ~{act} {few} {others}
    - let: all = one + two + three
      tell:
      - |
        {A} ~{act} {one} {items} {when}, {two} [{items} |]{later}[,|] and {three} {last}
        {A} ~{act} {one} {items} {when} and {two} {later}
      - |
        {last}, {A} ~{act} {three} more
        {A} ~{act} some more {last}
      - "{A} ~{act} {all} {items} [in all|altogether|in total]"
      ask: {all: *askall, three: "how many [{items} |]~do {A} {act} {last}"}
    - let: all = one + two + three
      tell:
      - "{A}, {B} and {C} ^{act} {all} {items} @together"
      - |
        {A} ~{act} {one} {items}, {B} ~{act} {two} and {C} ~{act} {three}
        {A} ~{act} {one} {items} and {B} ~{act} {two}
      - "{C} ~{act} {three} {items}"
      ask:
        all: how many {items} ^do they {act} @together
        three: how many [{items} |]~do {C} {act}
    - let: four low..high; all = one + two + three + four
      tell: ["[over several days|in the last few weeks], {A} <{act} {one}, {two}, {three} and {four} {items}"]
      ask: {all: "how many {items} [is that|did {A} {act}] @total"}
    - let: all = one + two
      tell:
      - "[the red team|the first class|the morning group] ~{act} {one} {items}"
      - "[the blue team|the second class|another group] ~{act} {two}[| {items}]"
      ask: {all: "how many {items} ^do [they|both] {act} @total"}

  stock:
    kind: combine
    weight: 1.5
    cast: businesses
    let: one low..high; two low..high; three low..high
    scenes:
    - let: all = one + two; gap = one - two
      tell:
      - a {firm} ~sell {one} {items} {when} and {two} [{items} |]{later}
      ask:
        all: how many {items} [^be sold|~do it sell] @total
        gap: how many more [{items} |]^be sold {when} than {later}
    - let: all = one + two + three
      tell:
      - a {firm} ~{make} {all} {items} in all
      - |
        a {firm} ~{make} {one} {sort} {items}, {two} {othersort} ones and {three} of other kinds
        {one} ^be {sort} and {two} ^be {othersort}
      ask:
        all: how many {items} ~do it {make} @total
        three: how many [{items} |]^be neither {sort} nor {othersort}
    - let: all = one + two; sold 2..all; left = all - sold
      tell:
      - a {firm} ~have {one} {sort} {items} and {two} {othersort} {items}
      - "[it ~sell {sold} {items}|{sold} of them ^be sold]"
      ask: {left: "how many {items} ^[be left|remain]"}

  lengths:
    kind: decimal
    weight: 1.4
    cast: measures
    let: one 0.2..9 by 0.1, 0.25..9 by 0.05 as decimal; two 0.2..9 by 0.1, 0.25..6 by 0.25 as decimal; all = one + two as decimal
    scenes:
    - let: gap = one - two as decimal
      tell: ["{A} ~use {one} {units} of {stuff} {when} and {two} {units} {later}"]
      ask:
        all: how [much {stuff}|many {units} of {stuff}] ~do {A} use @total
        gap: how much more {stuff} ~do {A} use {when}[| than {later}]
    - let: three 0.5..8 by 0.1 as decimal; trip = all + three as decimal
      tell: ["{A} ~[walk|cycle|run] {one} km to the park, {two} km to the library and {three} km back home"]
      ask: {trip: "[how far ~do {A} go @total|what is the total distance]"}
    - tell:
      - "{one} inches of [rain|snow] fell {when}"
      - "{later}, {two} inches fell"
      - with what fell {later}, the total was {all} inches
      ask: {all: "how many inches fell @total", two: "how much fell {later}"}
