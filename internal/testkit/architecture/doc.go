// Package architecture has no code. Its tests hold the tree to docs/architecture.md:
// the direction of imports, a comment on each package, an example in each public
// one, and links in the manual that lead somewhere.
package architecture
