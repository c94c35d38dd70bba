# make install, make uninstall and make deb.

PREFIX ?= /usr/local
ROOT = $(DESTDIR)$(PREFIX)
VERSION := $(shell cut -s -d '"' -f 2 runtime/cli/version.h)
MAINTAINER ?= The Blockyard authors
LINKED_IN := liblua5.4-dev libcglm-dev libutf8proc-dev libedit-dev libncurses-dev libbsd-dev libmd-dev libjansson-dev \
  wasi-libc lua-luassert lua-say
DEB_TREE = $(BUILD)/deb/debian/blockyard

install: $(BLOCKYARD)
	install -d "$(ROOT)/bin" "$(ROOT)/share/man/man1" "$(ROOT)/share/bash-completion/completions" "$(ROOT)/share/doc/blockyard"
	install -m 755 $(BLOCKYARD) "$(ROOT)/bin/blockyard"
	umask 022 && $(BLOCKYARD) reference man > "$(ROOT)/share/man/man1/blockyard.1"
	umask 022 && $(BLOCKYARD) reference completion > "$(ROOT)/share/bash-completion/completions/blockyard"
	umask 022 && cp -R $(wildcard README.md) CHANGELOG.md LICENSE docs examples "$(ROOT)/share/doc/blockyard"

uninstall:
	rm -rf "$(ROOT)/bin/blockyard" "$(ROOT)/share/man/man1/blockyard.1" \
	  "$(ROOT)/share/bash-completion/completions/blockyard" "$(ROOT)/share/doc/blockyard"

# The packages from npm that the page's script is made of.
IN_PAGE := three @msgpack/msgpack fflate @codemirror/* @lezer/* @marijn/find-cluster-break crelt style-mod w3c-keyname

# dpkg-shlibdeps finds the dependencies in the binary. It wants a debian/control beside it. It overlooks packed
# relocations, which an older C library than 2.36 refuses to load.
deb: built
	@vendor/packages install deb
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(DEB_TREE) PREFIX=/usr
	strip $(DEB_TREE)/usr/bin/blockyard
	gzip -9n $(DEB_TREE)/usr/share/man/man1/blockyard.1
	mv $(DEB_TREE)/usr/share/doc/blockyard/LICENSE $(DEB_TREE)/usr/share/doc/blockyard/copyright
	tail -v -n +1 $(LINKED_IN:%=/usr/share/doc/%/copyright) $(LIBRARY_SOURCES)/msgpack/debian/copyright \
	  $(patsubst %,node_modules/%/LICENSE,$(IN_PAGE)) >> $(DEB_TREE)/usr/share/doc/blockyard/copyright
	install -d $(DEB_TREE)/DEBIAN && touch $(BUILD)/deb/debian/control
	depends=$$(cd $(BUILD)/deb && dpkg-shlibdeps -O debian/blockyard/usr/bin/blockyard) && \
	  if grep -q GLIBC_ABI_DT_RELR $(BLOCKYARD); then \
	    depends=$$(echo "$$depends" | sed 's/libc6 (>= 2\.3[0-5])/libc6 (>= 2.36)/'); fi && printf '%s\n' \
	  'Package: blockyard' 'Version: $(VERSION)' "Architecture: $$(dpkg --print-architecture)" \
	  'Maintainer: $(MAINTAINER)' "Depends: $${depends#*=}" 'Recommends: git' 'Section: games' 'Priority: optional' \
	  'Description: self-hosted building sandbox whose tools are Lua scripts' \
	  ' One program hosts a world, and friends build in it from a browser.' > $(DEB_TREE)/DEBIAN/control
	dpkg-deb --root-owner-group -Zgzip --build $(DEB_TREE) $(BUILD)

.PHONY: install uninstall deb
