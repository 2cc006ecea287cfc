//go:build !changed

// Package wordfreq is the program behind old.txt and new.txt.
package wordfreq

import (
	"fmt"
	"sort"
	"strings"
)

// Report lists the words of a ranking, one to a line.
func Report(words []string) string {
	report := ""
	for i, word := range words {
		report += fmt.Sprintf("%d. %s\n", i+1, word)
	}
	return report
}

// Rank returns the words, the most frequent first.
func Rank(counts map[string]int) []string {
	words := keys(counts)
	sort.Slice(words, func(i, j int) bool { return counts[words[i]] > counts[words[j]] })
	return words
}

// Count says how often each word occurs.
func Count(text string) map[string]int {
	return tally(strings.Fields(text))
}
