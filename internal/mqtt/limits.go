package mqtt

import (
	"time"

	"github.com/scrabbletron/scrabbletron/internal/wire"
)

// The limits of the embedded broker. The daemon's own clients are not counted.
const (
	maxConnections   = 128
	maxSpectators    = 96 // fewer, so that a crowd cannot keep players out
	maxPerAddress    = 32
	maxSubscriptions = 32
	maxFilterSize    = 256
	maxPacketSize    = 2 * wire.MaxCommandSize // so that a command somewhat too long still gets its refusal
	maxUnread        = 128                     // messages; a client further behind is dropped
	sendBuffer       = 64 << 10                // bytes; the kernel would hold megabytes for a frozen phone
	loginTimeout     = 10 * time.Second

	// A second's allowance, and twice that at once. A phone's packets beyond it are slowed, and commands refused.
	phonePacketRate  = 100
	phoneCommandRate = 20
	tableCommandRate = 1000
)

// The patience of a Client.
const (
	maxUnsent       = 256     // messages; with more waiting, it connects afresh
	maxIncomingSize = 1 << 20 // bytes
	keepAlive       = 10 * time.Second
	brokerTimeout   = 5 * time.Second
	firstRetry      = 100 * time.Millisecond
	slowestRetry    = 2 * time.Second
	closeTimeout    = time.Second
)
