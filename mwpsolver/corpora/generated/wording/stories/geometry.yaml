stories:
  rectangle:
    kind: geometry
    weight: 3.6
    cast: plots
    let: width 2..12, 3..30, 1.5..9.5 as decimal; length 3..15, 5..60; longer = length - width as decimal; area = length * width as decimal; perimeter = 2 * (length + width) as decimal
    scenes:
    - &sides
      tell:
      - |
        a {shape} ~be {length} {units} long and {width} {units} wide
        a {shape} ~[measure|be] {length} {units} by {width} {units}
        a {shape} ~have a length of {length} {units} and a width of {width} {units}
        the [width|breadth] of a {shape} ~be {width} {units} and its length ~be {length} {units}
      ask:
        area: |
          @find [its area|the area of the {shape}|the area]
          what is [its area|the area of the {shape}][| in square {units}]
          how many square {units} ~do it cover
        perimeter: |
          @find [its perimeter|the perimeter of the {shape}|the perimeter]
          what is the distance [all the way |]around it
          how many {units} of [edging|border|tape|fencing] ^be needed to go around it
    - *sides
    - *sides
    - ask:
        area: "@find the area of a rectangle [{length} {units} long and {width} {units} wide|with sides of {length} {units} and {width} {units}]"
        perimeter: "@find the perimeter of a rectangle [that is {length} {units} by {width} {units}|with length {length} {units} and width {width} {units}]"
    - &missing
      tell:
      - |
        a {shape} ~have an area of {area} square {units}
        the area of a {shape} ~be {area} square {units}
        a {shape} ~have a perimeter of {perimeter} {units}
        the perimeter of a {shape} ~be {perimeter} {units}
      - "[it ~be {length} {units} long|its length ~be {length} {units}]"
      - "[it ~be {width} {units} wide|its width ~be {width} {units}]"
      ask:
        width: "[how wide ~be it|@find its width]"
        length: "[how long ~be it|@find its length]"
    - *missing
    - tell: ["a {shape} ~be {width} {units} wide", "its length ~be {longer} {units} more than its width"]
      ask: {area: "what is its area", perimeter: "what is its perimeter"}
    - let: price 2..15 as money; cover = area * price as money; edge = perimeter * price as money
      tell: ["a rectangular [floor|yard|terrace] ~be {length} meters long and {width} meters wide"]
      ask:
        cover: paving ~cost {price} per square meter. How much will it cost to pave all of it
        edge: a border ~cost {price} per meter. How much will it cost to put a border around it

  square:
    kind: geometry
    weight: 1.6
    cast: plots
    let: side 2..12, 3..25; area = side * side; perimeter = 4 * side
    also: side = sqrt(area)
    tell:
    - |
      a square [tile |garden |field |frame ||]~have sides of [length |]{side} {units}
      [each side|one side|the side] of a square ~[be|measure] {side} {units}
      a square [rug |room ||]~have an area of {area} square {units}
      the perimeter of a square [garden |picture ||]~be {perimeter} {units}
      a square ~have a perimeter of {perimeter} {units}
    hide: side
    ask:
      area: "@find its area"
      perimeter: "[@find its perimeter|how far is it around the square]"
      side: "[how long ~be each side|@find the length of [a|each] side]"

  other shapes:
    kind: geometry
    weight: 2.6
    cast: plots polygons
    let: p 3..20; q 3..16; r 2..15
    scenes:
    - &triangle
      let: area = p * q / 2 as decimal
      tell:
      - |
        a [triangle|triangular sail|triangular flag] ~have a base of {p} {units} and a height of {q} {units}
        the base of a triangle ~be {p} {units} and its height ~be {q} {units}
        a right triangle ~have legs of {p} {units} and {q} {units}
        a triangle ~have an area of {area} square {units} and a base of {p} {units}
      ask:
        area: |
          @find its area
          what is the area[| of the triangle]
        q: what is its height
    - *triangle
    - let: perimeter = p + q + r; fits = (p + q - r) * (p + r - q) * (q + r - p)
      tell:
      - |
        the sides of a triangle ^[be|measure] {p} {units}, {q} {units} and {r} {units}
        a triangle with a perimeter of {perimeter} {units} ~have sides of {p} {units} and {q} {units}
      ask: {perimeter: "@find its perimeter", r: "how long is the third side"}
    - let: perimeter = p * sides
      tell:
      - |
        each side of a {polygon} ~be {p} {units} long
        a {polygon} ~have a perimeter of {perimeter} {units}
      ask: {perimeter: "@find its perimeter", p: "how long is each side"}
    - let: area = p * q
      tell: ["a parallelogram ~have a base of {p} {units} and a height of {q} {units}"]
      ask: {area: "@find its area"}
    - &box
      let: volume = p * q * r
      tell:
      - |
        a [box|tank|crate|cuboid|rectangular prism] ~be {p} {units} long, {q} {units} wide and {r} {units} [high|tall|deep]
        a [box|block|container] ~measure {p} {units} by {q} {units} by {r} {units}
        a [box|tank] with a volume of {volume} cubic {units} ~be {p} {units} long and {q} {units} wide
      ask:
        volume: |
          @find its volume
          how many cubic {units} ~do it [hold|take up]
        r: "[how high is it|what is its height]"
    - *box
    - let: volume = r * r * r; surface = 6 * r * r
      tell: ["[a cube ~have edges of {r} {units}|each edge of a cube ~be {r} {units} long]"]
      ask: {volume: "@find its volume", surface: "what is its surface area"}
    - let: across = r * 2
      tell:
      - |
        a [circle|wheel|round table] ~have a radius of {r} {units}
        the diameter of a circle ~be {across} {units}
      ask:
        across: what is its diameter
        r: what is its radius
    - let: pi 3.14 as decimal; around = 2 * pi * r as decimal; area = pi * r * r as decimal
      tell: ["a circle ~have a radius of {r} {units}"]
      ask:
        around: using {pi} for pi, what is its circumference
        area: what is its area? Use {pi} for pi.

  angles:
    kind: geometry
    weight: 1
    let: one 20..85, 20..85 by 5; two 20..90 by 5
    scenes:
    - let: third = 180 - one - two
      tell: ["[a triangle has angles of {one} degrees and {two} degrees|in a triangle, angle P is {one}° and angle Q is {two}°|two angles of a triangle measure {one}° and {two}°]"]
      ask: {third: "[what is|find|how big is] the [third|remaining|missing] angle"}
    - let: other = 180 - one
      tell: ["[two angles lie on a straight line|two angles are supplementary]", "[the first|the smaller] is {one}[°| degrees]"]
      ask: {other: "[what is|how many degrees is] the other[| angle]"}
    - let: other = 90 - one
      tell: ["[two angles are complementary|two angles make a right angle|a right triangle has two acute angles]", "the first is {one}[°| degrees]"]
      ask: {other: "[what is|how large is] the other[| angle]"}
    - let: three 80..130 by 5; last = 360 - one - two - three; convex = 180 - last
      tell: ["a quadrilateral has angles of {one}°, {two}° and {three}°"]
      ask: {last: "what is the [fourth|missing] angle"}
    - let: base = (180 - one) / 2
      tell: ["the top angle of an isosceles triangle is {one} degrees"]
      ask: {base: "how big is each base angle"}
