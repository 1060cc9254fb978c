package build

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"

	"golang.org/x/sys/cpu"

	"github.com/pjrtgo/pjrtgo/plugins/internal/workshop"
)

const otherPlugin = "name another build of a plugin by its path instead"

// checkPrerequisites names everything that an install needs and lacks.
func checkPrerequisites(needConda bool) error {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		return fmt.Errorf("its XLA package is built for linux/amd64, not %s/%s; %s", runtime.GOOS, runtime.GOARCH, otherPlugin)
	}
	var missing []error
	if x := cpu.X86; !x.HasAVX2 || !x.HasFMA || !x.HasBMI1 || !x.HasBMI2 {
		missing = append(missing, errors.New("its XLA package needs an x86-64-v3 processor (AVX2, FMA, BMI2); "+
			"in a virtual machine pass the host's processor through (QEMU: `-cpu host`), or "+otherPlugin))
	}
	if _, err := exec.LookPath("g++"); err != nil {
		missing = append(missing, errors.New("g++ is not on PATH; get it with `sudo apt-get install g++` or `sudo dnf install gcc-c++`"))
	}
	if _, err := workshop.FindConda(); needConda && err != nil {
		missing = append(missing, err)
	}
	return errors.Join(missing...)
}
