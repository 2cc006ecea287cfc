package wordfreq

// stopWords are too common to be worth counting.
var stopWords = map[string]bool{
	"a": true, "an": true, "and": true, "in": true, "is": true,
	"it": true, "of": true, "the": true, "to": true, "was": true,
}
