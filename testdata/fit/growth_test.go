// Textbook algorithms at several sizes. go.txt comes from
//
//	go test -run=NONE -bench=. -benchmem -benchtime=20ms -count=5 -cpu=1
package growth

import (
	"crypto/sha256"
	"fmt"
	"math/rand"
	"sort"
	"testing"
)

var sink int

func insertionSort(values []int) {
	for i := range values {
		for j := i; j > 0 && values[j] < values[j-1]; j-- {
			values[j], values[j-1] = values[j-1], values[j]
		}
	}
}

// Each iteration sorts other values: a branch predictor would learn a small input by heart.
func sortAtSizes(b *testing.B, most int, sorter func([]int)) {
	pool := rand.New(rand.NewSource(1)).Perm(1 << 18)
	for n := 256; n <= most; n *= 2 {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) {
			for i := 0; i < b.N; i++ {
				start := i * n % len(pool)
				sorter(append([]int(nil), pool[start:start+n]...))
			}
		})
	}
}

func BenchmarkSort(b *testing.B) { sortAtSizes(b, 65536, sort.Ints) }

func BenchmarkInsertion(b *testing.B) { sortAtSizes(b, 8192, insertionSort) }

func BenchmarkHash(b *testing.B) {
	for i, name := range []string{"64B", "256B", "1KiB", "4KiB", "16KiB", "64KiB", "256KiB", "1MiB"} {
		data := make([]byte, 64<<(2*i))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for i := 0; i < b.N; i++ {
				sink += int(sha256.Sum256(data)[0])
			}
		})
	}
}
