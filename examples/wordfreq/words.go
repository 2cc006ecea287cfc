// Package wordfreq finds the most frequent words of a text. It is the tutorial's example project.
package wordfreq

import "sort"

// isLetter says whether c belongs in a word.
func isLetter(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// Count returns how often each word occurs in text, but for the stop words.
func Count(text string) map[string]int {
	counts := map[string]int{}
	start := 0
	for end := 0; end <= len(text); end++ {
		if end < len(text) && isLetter(text[end]) {
			continue
		}
		if word := text[start:end]; word != "" && !stopWords[word] {
			counts[word]++
		}
		start = end + 1
	}
	return counts
}

// Rank returns the words with the most frequent first.
func Rank(counts map[string]int) []string {
	words := make([]string, 0, len(counts))
	for word := range counts {
		words = append(words, word)
	}
	sort.Strings(words)
	sort.SliceStable(words, func(i, j int) bool { return counts[words[i]] > counts[words[j]] })
	return words
}
