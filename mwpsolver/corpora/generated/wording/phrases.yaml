# Every story has these. `low` and `high` set the size of its counts; the rest serve its asides.
every story:
  cast: sizes days
  let: few 2..9; some 2..20, 6..60; cash 2..12 as money; age 6..12

phrases:
  total: "[in all|altogether|in total|in all|altogether|all together|]"
  together: "[in all|altogether|in total|together|combined|between them]"
  first: "[at first|to begin with|at the start|to start with|in the beginning|originally|initially]"
  then: "[then |later |after that, |next, ||||]"
  each: "[each|each|every]"
  equally: "[equally|equally|evenly]"
  per: "[per|each|a|every]"
  fewer: "[fewer|fewer|fewer|less]"
  find: "[what is|what is|what is|find|calculate|work out]"
  kids: "[friends|children|classmates|cousins|students|kids]"

asides: |
  {A} ~be {age} years old
  {A} ~be {age}[ years old|] and ~love math
  {A} ~be {age} years old and ~have {few} [pets|cousins]
  {A} ~get up {some} minutes [early|late]
  {A} ~spend {some} minutes [at the store|on the bus|talking to a friend]
  {A} ~[invite|meet|call] {few} [neighbors|relatives]
  {A} ~live at number {some} [Park Road|Elm Street|Mill Lane]
  {A} ~live {few} [miles|blocks|kilometers|minutes] from [school|town|the station]
  {A} ~have {few} [cousins|pets|sisters|brothers]
  {A} ~be in [Room|Grade|Class] {few}
  {A} ~take the number {some} bus

unanswerable: |
  how old is {A}'s [teacher|dentist|grandmother|dog|best friend]
  how [tall|heavy] is {A}'s [teacher|dog|coach]
  what is {A}'s favorite [color|food|sport|subject|song]
  where does {A} [live|go to school|go on vacation]
  why is {A} [happy|late|tired|in a hurry]
  how many [goldfish|uncles|umbrellas|teeth|violins] does {A} have
  how many [kittens|trumpets|lamps] does {B} [have|own|want]
  what is {B}'s [last name|shoe size|phone number|address]
  what [color|shape|brand] are the {items}
  who [made|invented|likes] the {items}
  where did the {items} come from
  how many of the {items} are [purple|from Spain|older than the rest|striped]
  how old is the [captain|driver|mayor|owner|teacher]
  what is the [weather like|capital of Peru|name of the town|tallest mountain|teacher's name]
  what color is the [grass|door|sea|roof|sun]
  who [wrote the story|is the president|won the election|came first]
  how many [elephants live in the zoo|windows does the castle have|stars can be seen|people live in the city]
  how [deep is the lake|high is the hill|warm is the soup|much does a piano weigh]
  [is it raining|do you like math|can penguins fly|which way is north|what day is it today]
  [tell me a story|describe the picture|write a poem about this|thank you for your help|that is all].

measures: cups miles liters gallons pints quarts kilograms pounds meters feet yards inches ounces
units: >-
  zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen
tens: twenty thirty forty fifty sixty seventy eighty ninety
parts: {3: third, 4: quarter fourth, 5: fifth, 6: sixth, 7: seventh, 8: eighth, 9: ninth, 10: tenth}

past tenses: >-
  be was, have had, do did, buy bought, get got, give gave, find found, lose lost, sell sold,
  eat ate, make made, take took, win won, read read, write wrote, run ran, swim swam, ride rode,
  drive drove, fly flew, go went, come came, leave left, put put, cut cut, spend spent, pay paid,
  cost cost, hold held, keep kept, throw threw, catch caught, see saw, draw drew, build built,
  grow grew, drink drank, bring brought, send sent, lend lent, sit sat, stand stood, split split,
  break broke, begin began, fall fell, rise rose, sleep slept, think thought, wear wore, can could, lead led,
  drop dropped, jog jogged, hop hopped, ship shipped, stop stopped, wrap wrapped, knit knitted,
  plan planned, pop popped, withdraw withdrew, lay laid, set set, blow blew, fit fit, feed fed,
  hang hung, teach taught, deal dealt, meet met, say said, sink sank, sing sang, dig dug, tip tipped,
  slip slipped,
  choose chose, beat beat, hit hit, skip skipped, sweep swept, shoot shot, stick stuck, ring rang

singulars: >-
  cookies cookie, brownies brownie, pies pie, movies movie, smoothies smoothie, ties tie,
  shelves shelf, loaves loaf, leaves leaf, scarves scarf, calves calf, children child, people person,
  feet foot, geese goose, mice mouse, men man, women woman, tomatoes tomato, potatoes potato,
  mangoes mango, buses bus, minibuses minibus, pence penny

british: >-
  color colour, colors colours, colored coloured, favorite favourite, neighbor neighbour,
  neighbors neighbours, meter metre, meters metres, centimeter centimetre, centimeters centimetres,
  kilometer kilometre, kilometers kilometres, millimeter millimetre, millimeters millimetres,
  liter litre, liters litres, milliliter millilitre, milliliters millilitres, candies sweets,
  candy sweet, cookie biscuit, cookies biscuits, student pupil, students pupils, movie film,
  movies films, store shop, mom mum, eraser rubber, erasers rubbers, truck lorry, trucks lorries,
  vacation holiday, theater theatre, math maths, traveled travelled, gray grey, soccer football,
  sweater jumper, sweaters jumpers, gasoline petrol, practices practises, practiced practised,
  center centre, donut doughnut, donuts doughnuts, elevator lift
