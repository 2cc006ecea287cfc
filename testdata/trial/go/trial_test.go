package trial

import (
	"fmt"
	"hash/fnv"
	"math/rand"
	"sort"
	"strconv"
	"testing"
)

var sink int

// Five sizes of one kind of work, which each operation does four times, or five if it is slowed.
func sizes(b *testing.B, first int, work func(numbers, scratch []int, bytes []byte)) {
	for i := 0; i < 5; i++ {
		size, times := 16<<i, 4
		if first+i == slowed {
			times = 5
		}
		numbers, scratch, bytes := rand.New(rand.NewSource(1)).Perm(size), make([]int, size), make([]byte, size)
		b.Run(fmt.Sprint("size=", size), func(b *testing.B) {
			for n := 0; n < b.N*times; n++ {
				work(numbers, scratch, bytes)
			}
		})
	}
}

func BenchmarkHash(b *testing.B) {
	hash := fnv.New64a()
	sizes(b, 0, func(_, _ []int, bytes []byte) { hash.Write(bytes) })
}

func BenchmarkSort(b *testing.B) {
	sizes(b, 5, func(numbers, scratch []int, _ []byte) {
		copy(scratch, numbers)
		sort.Ints(scratch)
	})
}

func BenchmarkSearch(b *testing.B) {
	sizes(b, 10, func(numbers, scratch []int, _ []byte) {
		for _, number := range numbers {
			sink += sort.SearchInts(scratch, number)
		}
	})
}

func BenchmarkFormat(b *testing.B) {
	sizes(b, 15, func(numbers, _ []int, bytes []byte) {
		for _, number := range numbers {
			sink += len(strconv.AppendInt(bytes[:0], int64(number)*7919, 10))
		}
	})
}
