bench: bench.o walk.o
	$(CXX) -o $@ $^

walk.o: CXXFLAGS += -O2
