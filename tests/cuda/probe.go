//go:build cuda

package cuda

/*
#cgo CFLAGS: -I${SRCDIR}/../../third_party/pjrt_c_api
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#include "pjrt_c_api.h"

static void give_up(int signal) { _exit(1); }

// The call is made in a forked child, since a function that does not check the size
// goes on to use the null handles. Its error, or else its log, goes to fd.
static void probe(const char* path, int slot, int fd) {
  const PJRT_Api* api = ((const PJRT_Api* (*)(void))dlsym(dlopen(path, RTLD_NOW), "GetPjrtApi"))();
  pid_t child = fork();
  if (child != 0) {
    waitpid(child, NULL, 0);
    return;
  }
  signal(SIGSEGV, give_up), signal(SIGABRT, give_up), signal(SIGALRM, give_up);
  alarm(30);
  dup2(fd, 2);
  size_t args[64] = {1};
  PJRT_Error_Message_Args message = {sizeof message};
  message.error = ((PJRT_Error* (**)(void*))&api->PJRT_Error_Destroy)[slot](args);
  if (message.error && slot > 1) { // the first two functions return nothing
    api->PJRT_Error_Message(&message);
    if (write(fd, message.message, message.message_size) < 0) _exit(1);
  }
  _exit(0);
}
*/
import "C"

import (
	"os"
	"unsafe"

	"github.com/pjrtgo/pjrtgo/pjrtc"
	_ "github.com/pjrtgo/pjrtgo/third_party/pjrt_c_api" // the header
)

// probe calls a function with a struct of size 1, and writes the plugin's complaint to out.
func probe(api *pjrtc.API, f pjrtc.Func, out *os.File) {
	path := C.CString(api.Path())
	defer C.free(unsafe.Pointer(path))
	C.probe(path, C.int(f), C.int(out.Fd()))
}
