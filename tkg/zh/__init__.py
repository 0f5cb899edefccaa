"""All that is Chinese: sentences, words, the time grammar and word lists."""
