names:
  female: >-
    Abby, Aisha, Alice, Amara, Amy, Ana, Anika, Beth, Bianca, Camila, Carla, Chloe, Clara, Daisy,
    Dana, Debbie, Diya, Elena, Emily, Emma, Erin, Esther, Farah, Fatima, Fiona, Freya, Gina, Grace,
    Hana, Hannah, Heidi, Holly, Imani, Ines, Isla, Jade, Janet, Jasmine, Jenny, Jessica, Julia,
    Karen, Kate, Keiko, Laura, Layla, Linda, Lisa, Lucy, Maria, Mary, Megan, Mei, Mia, Molly, Nadia,
    Nancy, Naomi, Nora, Olivia, Paula, Rachel, Rita, Ruby, Sally, Sandra, Sara, Sofia, Susan, Tanya,
    Tess, Uma, Valerie, Wendy, Yara, Yuki, Zara, Mrs. Brown, Mrs. Patel, Ms. Garcia, Miss Lee,
    Mrs. Okafor, Ms. Nguyen, Grandma, Aunt Jo
  male: >-
    Aaron, Adam, Ahmed, Alex, Andre, Andy, Arjun, Bill, Bob, Brian, Caleb, Carlos, Charlie, Chen,
    Colin, Daniel, David, Diego, Dylan, Eli, Eric, Ethan, Felix, Finn, Frank, Fred, George, Greg,
    Harry, Hassan, Henry, Hugo, Ian, Isaac, Ivan, Jacob, Jamal, James, Jason, John, Jose, Josh, Juan,
    Kenji, Kevin, Kofi, Liam, Logan, Lucas, Luis, Marco, Mark, Mason, Mateo, Mike, Nathan, Nick,
    Noah, Oliver, Oscar, Owen, Paul, Pedro, Peter, Raj, Ravi, Ryan, Sean, Simon, Steve, Theo, Tim,
    Tyler, Victor, Wei, Yusuf, Zach, Mr. Smith, Mr. Kim, Mr. Lopez, Mr. Singh, Mr. Evans, Grandpa,
    Uncle Ray
relatives:
  female: sister, sister, mother, mom, cousin, friend, aunt, neighbor, classmate
  male: brother, brother, father, dad, cousin, friend, uncle, neighbor, classmate
