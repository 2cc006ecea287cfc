// The benchmark that does a quarter more work.
extern const int slowed = -1;
