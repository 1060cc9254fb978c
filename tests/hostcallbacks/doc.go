// Package hostcallbacks tests host send and receive callbacks, through a plugin
// that wraps the CPU plugin and calls them around its executions.
package hostcallbacks
