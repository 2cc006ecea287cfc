module example.org/wordfreq

go 1.19
