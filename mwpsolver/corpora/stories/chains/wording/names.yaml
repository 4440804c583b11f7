# These are used beside the names of `generated`.
female: >-
  Abigail, Ada, Adriana, Agnes, Akiko, Alexandra, Alicia, Allison, Amanda, Amber, Amelia, Amina,
  Andrea, Angela, Anita, Ann, Anna, Annie, Aria, Ashley, Audrey, Aurora, Ava, Avery, Ayesha, Barbara,
  Beatrice, Bella, Betty, Brenda, Bridget, Brooke, Carmen, Carol, Caroline, Catherine, Cecilia,
  Charlotte, Chiara, Chioma, Christina, Cindy, Claire, Connie, Cora, Cynthia, Deborah, Deepa, Denise,
  Diana, Donna, Doris, Dorothy, Eleanor, Eliza, Elizabeth, Ella, Ellie, Elsa, Eva, Evelyn, Faith,
  Florence, Gabriela, Gloria, Greta, Gwen, Hailey, Harper, Hazel, Helen, Ingrid, Irene, Iris,
  Isabella, Ivy, Jacqueline, Jane, Jennifer, Jill, Joan, Joyce, Judy, Julie, Katie, Kayla, Kelly,
  Kimberly, Lakshmi, Lauren, Leah, Leila, Lena, Lillian, Lily, Ling, Lola, Lucia, Luna, Lydia,
  Madison, Margaret, Marta, Martha, Maya, Melanie, Melissa, Michelle, Mila, Miriam, Monica, Natalie,
  Natasha, Nia, Nicole, Nina, Noor, Olga, Paige, Pamela, Patricia, Penelope, Phoebe, Priya, Rebecca,
  Rosa, Ruth, Sakura, Salma, Samantha, Sarah, Scarlett, Sharon, Shirley, Sophia, Sophie, Stella,
  Stephanie, Sunita, Svetlana, Tara, Teresa, Thandi, Tina, Valentina, Vanessa, Vera, Victoria,
  Violet, Vivian, Ximena, Yasmin, Zainab, Zoe, Mrs. Chen, Ms. Rossi, Mrs. Walker, Miss Adams
male: >-
  Abdul, Adrian, Aiden, Akira, Alan, Albert, Alexander, Ali, Amir, Anders, Andrew, Anthony, Antonio,
  Arthur, Asher, Austin, Barry, Ben, Benjamin, Billy, Boris, Brandon, Bruce, Bruno, Carl, Carter,
  Charles, Chidi, Christian, Christopher, Connor, Craig, Dan, Dennis, Derek, Dmitri, Dominic, Donald,
  Douglas, Edward, Elijah, Emeka, Emil, Enrique, Eugene, Evan, Ezra, Farid, Fernando, Gabriel, Gary,
  Gavin, Gerald, Giovanni, Graham, Grayson, Hamza, Hans, Harold, Hector, Hiro, Howard, Hudson,
  Ibrahim, Jack, Jackson, Jake, Javier, Jayden, Jeff, Jeremy, Jerry, Jim, Joe, Jonathan, Jorge,
  Joseph, Joshua, Julian, Justin, Karim, Keith, Kenneth, Kwame, Kyle, Larry, Lars, Leo, Leon, Levi,
  Lewis, Lorenzo, Louis, Luke, Malik, Manuel, Marcus, Martin, Matthew, Max, Michael, Miguel, Milo,
  Mohammed, Neil, Nicholas, Nikhil, Nolan, Omar, Pablo, Patrick, Philip, Pierre, Rafael, Rahul,
  Ralph, Raymond, Ricardo, Richard, Robert, Roger, Rohan, Ronald, Roy, Russell, Sam, Samuel, Sanjay,
  Santiago, Scott, Sebastian, Sergei, Stanley, Stephen, Sven, Tariq, Ted, Thabo, Theodore, Thomas,
  Timothy, Toby, Todd, Tom, Tony, Trevor, Vincent, Walter, Wayne, William, Wyatt, Xavier, Mr. Lee,
  Mr. Novak, Mr. Clark, Mr. Diaz
