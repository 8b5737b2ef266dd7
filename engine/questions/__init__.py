"""What is asked, whichever way it is played: the cards, the rules for their answers, and what deals them."""
