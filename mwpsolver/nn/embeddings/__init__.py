"""Token embeddings: learned, static, from a frozen encoder, or from a fine-tuned one."""
