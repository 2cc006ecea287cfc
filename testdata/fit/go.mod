module example.org/growth

go 1.19
