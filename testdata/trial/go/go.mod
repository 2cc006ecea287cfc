module example.org/trial

go 1.19
