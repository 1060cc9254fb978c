// Package cache tests the compile cache across real processes, and times a warm
// start against a cold one. It has only tests.
package cache
