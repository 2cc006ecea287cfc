//go:build changed

package wordfreq

import (
	"fmt"
	"sort"
	"strings"
	"unicode"
)

// Report no longer copies the text for each line.
func Report(words []string) string {
	var report strings.Builder
	for i, word := range words {
		fmt.Fprintf(&report, "%d. %s\n", i+1, word)
	}
	return report.String()
}

// Rank is unchanged.
func Rank(counts map[string]int) []string {
	words := keys(counts)
	sort.Slice(words, func(i, j int) bool { return counts[words[i]] > counts[words[j]] })
	return words
}

// Count now splits at punctuation too.
func Count(text string) map[string]int {
	return tally(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }))
}
