# The words of the edits in wording.py. Any change here changes the edited problems.

# First names that are no common words, places or months, and that belong to one gender.
female: >
  Abby Abigail Adriana Aisha Alice Alicia Alisha Allison Alyssa Amanda Amelia Amy Ana Andrea Angela Angie Anita Ann
  Anna Anne Annie Ashley Audrey Ava Barbara Beatrice Becky Bella Beth Bethany Betty Bianca Brenda Brianna Bridget
  Brittany Camille Carla Carly Carmen Caroline Carolyn Carrie Cassie Catherine Cathy Cecilia Charlotte Cheryl Chloe
  Christina Christine Cindy Claire Clara Claudia Connie Cynthia Danielle Deborah Debby Debra Denise Diana Diane Donna
  Dora Doris Dorothy Eleanor Elena Elise Elizabeth Ella Ellen Ellie Emily Emma Erica Erin Esther Eva Evelyn Fatima Faye
  Fiona Gabriela Gina Gloria Greta Gwen Hailey Haley Hannah Heidi Helen Ingrid Irene Isabel Isabella Isabelle Jackie
  Jacqueline Jane Janet Janice Jenna Jennifer Jenny Jessica Jill Joan Joanna Jocelyn Josie Joyce Judy Julia Julie Karen
  Kate Katherine Kathleen Kathy Katie Katrina Kayla Kendra Kimberly Kylie Lana Laura Lauren Layla Leah Lena Lila Linda
  Lisa Liz Lois Lola Lori Louise Lucy Lydia Maggie Mandy Marcia Margaret Maria Marie Marilyn Marissa Martha Mary Maya
  Megan Melanie Melissa Mia Michelle Mila Miriam Molly Monica Nadia Nancy Naomi Natalie Natasha Nicole Nina Nora Olivia
  Paige Pam Pamela Patricia Paula Peggy Phoebe Priya Rachel Rebecca Renee Rita Rosa Rosie Ruth Sabrina Sally Samantha
  Sandra Sara Sarah Sharon Sheila Shirley Sofia Sonia Sophia Sophie Stacy Stella Stephanie Susan Susie Suzanne Sylvia
  Tammy Tanya Tara Teresa Tessa Theresa Tiffany Tina Valerie Vanessa Vera Veronica Vicky Vivian Wanda Wendy Yasmin
  Yolanda Zara Zoe
male: >
  Aaron Adam Ahmed Alan Albert Alfred Allan Allen Alvin Andre Andrew Andy Anthony Antonio Arnold Arthur Barry Ben
  Benjamin Benny Bernard Billy Bob Bobby Brad Brandon Brendan Brett Brian Bruce Bryan Caleb Calvin Carl Carlos Charles
  Christopher Cody Colin Connor Craig Dan Daniel Danny Darren Dave David Dennis Derek Diego Dominic Donald Doug Douglas
  Dylan Ed Eddie Edward Edwin Eli Elijah Eric Ernest Ethan Eugene Evan Felix Fernando Fred Gabriel Gary Gavin George
  Gerald Gordon Greg Gregory Hank Harold Harry Hector Henry Howard Hugo Ian Isaac Ivan Jacob Jake Jamal James Jared Jason
  Javier Jeff Jeffrey Jeremy Jerome Jerry Jim Jimmy Joe Joel Joey John Johnny Jon Jonathan Jorge Jose Joseph Josh Joshua
  Juan Julian Justin Karl Keith Ken Kenneth Kenny Kevin Kyle Larry Lawrence Leo Leon Leonard Lewis Liam Logan Louis
  Lucas Luis Luke Manuel Marco Marcus Mario Martin Marvin Matt Matthew Michael Miguel Mike Nathan Ned Neil Nicholas Nick
  Noah Norman Oliver Omar Oscar Owen Pablo Patrick Paul Pedro Pete Peter Phil Philip Rafael Ralph Randy Ravi Raymond
  Ricardo Richard Rick Ricky Robert Roberto Roger Ron Ronald Roy Russell Ryan Samuel Scott Sean Sergio Seth Shawn Simon
  Stanley Stephen Steve Steven Stuart Ted Theo Thomas Tim Timmy Timothy Toby Todd Tom Tommy Tony Travis Trevor Tyler
  Victor Vincent Walter Warren Wayne William Xavier Zach Zachary Zack

# A sentence is not used for a problem that has one of the words marked with *.
irrelevant sentences:
  - The *lighthouse on the coast has %d *steps.
  - The town *hall has %d *windows.
  - A *bridge in the next valley has %d *arches.
  - The old *castle has %d *chimneys.
  - A *ferry in the harbor carries %d *lifeboats.
  - The *church *organ has %d *pipes.
  - The *museum downtown owns %d *statues.
  - A *windmill nearby has %d *ladders.
  - The main *square has %d *lampposts.
  - The *opera house has %d *chandeliers.

# Things that are counted one by one, and can be smaller than average. Units and amounts of money cannot.
objects: >
  apples apricots bags balloons balls bananas baskets beads berries birds blocks books bottles boxes bracelets bricks
  brownies buttons cakes candies candles caps cards carrots cars cats chairs cherries chickens chocolates cookies cows
  crayons cupcakes dogs dolls donuts doughnuts ducks eggs erasers figs fish flowers frogs goats grapes hats horses jars
  kittens leaves lemons mangoes marbles melons muffins necklaces notebooks onions oranges pancakes peaches peanuts
  pears pencils pens pictures pies pigs pizzas plants plates plums potatoes pumpkins puppies rabbits rocks roses
  sandwiches seashells seeds shells shirts stamps stickers stones strawberries tables tomatoes toys trees trucks tulips
  turnips turtles watermelons
remarks on size:
  - a bit smaller than average
  - a little larger than average
  - a bit smaller than usual
  - slightly bigger than usual
words about size: >
  small smaller smallest large larger largest big bigger biggest little tiny medium size sizes sized average usual equal
  identical weigh weighs weighed weight

instructions:
  - Show your work.
  - Explain how you know.
  - Think step by step.
  - Write your answer in the space below.
  - Read the problem again before you answer.
  - Reply with the number only.
  - Check your result when you are done.
  - You may draw a picture to help you.
