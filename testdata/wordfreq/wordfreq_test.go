package wordfreq

import (
	"fmt"
	"math/rand"
	"strings"
	"testing"
)

func sample(words int) string {
	random := rand.New(rand.NewSource(1))
	var text strings.Builder
	for i := 0; i < words; i++ {
		text.WriteString(strings.Repeat(string(rune('a'+random.Intn(26))), 1+random.Intn(8)) + " ")
	}
	return text.String()
}

func BenchmarkCount(b *testing.B) {
	for _, words := range []int{100, 10000} {
		text := sample(words)
		b.Run(fmt.Sprint("words=", words), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				Count(text)
			}
		})
	}
}

func BenchmarkRank(b *testing.B) {
	counts := Count(sample(10000))
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		Rank(counts)
	}
}

func BenchmarkReport(b *testing.B) {
	words := Rank(Count(sample(10000)))
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		Report(words)
	}
}
