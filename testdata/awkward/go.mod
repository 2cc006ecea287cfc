module example.org/awkward

go 1.19
