"""One solver that joins both papers: several sources propose, and a Tree-LSTM ranks."""
