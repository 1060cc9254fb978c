// The bare C API from a cold start: `main PLUGIN ELEMENTS` runs program.mlir on x.npy, and writes out/0.npy.

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bare.h"

enum { kNpyHeader = 128 };

static void check(const char* message) {
  if (!message) return;
  fprintf(stderr, "%s\n", message);
  exit(1);
}

// Returns a file's contents, with a NUL after them.
static char* contents(const char* path, size_t* size) {
  struct stat status;
  FILE* file = fopen(path, "rb");
  char* data = file && !fstat(fileno(file), &status) ? calloc((*size = status.st_size) + 1, 1) : NULL;
  if (!data || fread(data, *size, 1, file) != 1) check("cannot read a file");
  return data;
}

int main(int argc, char** argv) {
  if (argc != 3) check("usage: main PLUGIN ELEMENTS");
  const int64_t elements = atoll(argv[2]);
  const bare_shape shape = {PJRT_Buffer_Type_F32, 1, elements * sizeof(float), {elements}};
  bare_work w = {.devices = 1, .args = 1, .results = 1, .shapes = &shape};
  size_t code_size, options_size, size;
  char *code = contents("program.mlir", &code_size), *options = contents("options.pb", &options_size);
  char* npy = contents("x.npy", &size);
  check(bare_open(&w.on, argv[1], 1, false));
  check(bare_compile(&w, code, code_size, options, options_size));
  check(bare_round_trip(&w, 1, npy + kNpyHeader, npy + kNpyHeader, true, true));
  FILE* out = fopen("out/0.npy", "wb");
  if (!out || fwrite(npy, size, 1, out) != 1 || fclose(out)) check("cannot write the result");
  _exit(0);  // as a Go program does, without the plugin's static destructors
}
