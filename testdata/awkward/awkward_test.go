package awkward

import "testing"

func nothing(b *testing.B) {}

func BenchmarkA(b *testing.B)  {}
func BenchmarkAB(b *testing.B) {}

func BenchmarkSub(b *testing.B) {
	for _, name := range []string{"n=1", "n=10", "n=1", "size-1024", "a|b", "(x", "[y", "p/q", "it's \"é\" $HOME", "\\.*", "\x01"} {
		b.Run(name, nothing)
	}
	b.Run("deep", func(b *testing.B) {
		b.Run("n=1", nothing)
		b.Run("n=2", nothing)
	})
}
