package mqtt

import (
	"time"

	"github.com/scrabbletron/scrabbletron/internal/table/api"
)

// The limits of the embedded broker.
const (
	maxConnections   = 128
	maxSpectators    = 96 // fewer, so that a crowd cannot keep players out
	maxPerAddress    = 32
	maxSubscriptions = 32
	maxFilterSize    = 256
	maxPacketSize    = 2 * api.MaxCommandSize // so that a command somewhat too long still gets its refusal
	maxUnread        = 512 << 10              // bytes; a client further behind is dropped
	maxUnreadByTable = 8 << 20                // a script may send its commands all at once
	sendBuffer       = 64 << 10               // bytes; the kernel would hold megabytes for a frozen phone
	loginTimeout     = 10 * time.Second

	// A second's allowance, and twice that at once. A phone's packets beyond it are slowed, and commands refused.
	phonePacketRate  = 100
	phoneCommandRate = 20
	tableCommandRate = 1000
)

// maxQueued is how many messages may wait for the goroutine that sends them: enough
// for all that a burst of commands brings about. Beyond it the connection is ended.
const maxQueued = 4096

// The patience of a Client.
const (
	maxIncomingSize = 1 << 20 // bytes
	keepAlive       = 10 * time.Second
	brokerTimeout   = 5 * time.Second
	firstRetry      = 100 * time.Millisecond
	slowestRetry    = 2 * time.Second
	closeTimeout    = time.Second
)
