/* Invariants, which debug and sanitizer builds check. Others never abort. */
#ifndef VSP_BASE_ASSERT_H
#define VSP_BASE_ASSERT_H

#ifdef VSP_ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define VSP_ASSERT(condition) assert(condition)
#else
#define VSP_ASSERT(condition) ((void)sizeof(!(condition))) /* NOLINT(bugprone-sizeof-expression) */
#endif

#endif
