// Includes RapidJSON for the JSON parser and the JSON writer. No other file should use it.
#pragma once

// Version 1.1.0 adds to a null pointer to see whether an empty stack has room, which clang's UBSan
// reports.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include "rapidjson/memorystream.h"
#include "rapidjson/prettywriter.h"
#include "rapidjson/reader.h"
#include "rapidjson/writer.h"
#ifdef __clang__
#pragma clang attribute pop
#endif
