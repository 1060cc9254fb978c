package client

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestProfilePaddingIsTrimmed(t *testing.T) {
	const endsInZero = "\x0a\x02\x08\x00"
	for message, want := range map[string]string{
		"": "", "\x00": "", endsInZero: endsInZero, endsInZero + "\x00": endsInZero, "\x0a\x09\x00": "\x0a\x09\x00",
	} {
		require.Equal(t, want, string(trimPadding([]byte(message))))
	}
}
