// Package gpu tests what the CPU plugin cannot show: host transfers, memory spaces, a full
// device, and jobs over NCCL. It needs the CUDA plugin and one NVIDIA GPU, and so a build tag:
//
//	PJRT_DEVICE=cuda go test -tags gpu ./tests/gpu
package gpu
