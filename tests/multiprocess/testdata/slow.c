// A library that takes ten seconds to relocate, as a large one does on a slow disk or
// a busy host. Linked against a plugin it is that plugin, since dlsym searches both.

#include <sys/syscall.h>
#include <time.h>

static void nothing(void) {}

// The loader calls this before libc may be used.
static void (*resolve(void))(void) {
  struct timespec left = {10, 0};
  for (long interrupted = 1; interrupted;) {
    __asm__ volatile("syscall" : "=a"(interrupted) : "a"(SYS_nanosleep), "D"(&left), "S"(&left) : "rcx", "r11", "memory");
  }
  return nothing;
}

static void slow(void) __attribute__((ifunc("resolve")));
void (*const relocated)(void) = slow;
