"""Set rules beside vectors, a chatbot and a toy language model."""
