package wordfreq

import (
	"strings"
	"testing"
)

var text = strings.Repeat("The miller poured the flour in a sieve, and shook it. "+
	"Fine flour fell through the sieve; husks and small stones stayed behind. ", 50)

func BenchmarkCount(b *testing.B) {
	for i := 0; i < b.N; i++ {
		Count(text)
	}
}

func BenchmarkRank(b *testing.B) {
	counts := Count(text)
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		Rank(counts)
	}
}
