// A driver for `chunklab conform`, with a small region store in place of your library.
//
//     java -jar chunklab.jar conform -- node driver.js
//
// The store writes a whole region under another name and renames it. That survives a kill. It never syncs.
const fs = require('fs')
const readline = require('readline')
const zlib = require('zlib')

const SECTOR = 4096
const PACK = { 1: zlib.gzipSync, 2: zlib.deflateSync, 3: bytes => bytes }
const UNPACK = { 1: zlib.gunzipSync, 2: zlib.inflateSync, 3: bytes => bytes }

class Region {
  constructor (folder, x, z) {
    this.path = `${folder}/r.${x >> 5}.${z >> 5}.mca`
    this.sidecar = `${folder}/c.${x}.${z}.mcc`
    this.slot = (x & 31) + 32 * (z & 31)
    this.file = fs.existsSync(this.path) ? fs.readFileSync(this.path) : Buffer.alloc(0)
  }

  // The sectors of a slot, or null. They are empty if its entry leads nowhere.
  sectors (slot) {
    const entry = this.file.length ? this.file.readUInt32BE(4 * slot) : 0
    const start = (entry >>> 8) * SECTOR
    return entry ? this.file.subarray(start, start < 2 * SECTOR ? 0 : start + (entry & 255) * SECTOR) : null
  }

  read () {
    const record = this.sectors(this.slot)
    if (!record) return null
    const end = 4 + record.readInt32BE(0)
    if (end < 5 || end > record.length) throw new Error('damaged record')
    if (!UNPACK[record[4] & 127]) throw new Error('unknown compression')
    return UNPACK[record[4] & 127](record[4] & 128 ? fs.readFileSync(this.sidecar) : record.subarray(5, end))
  }

  write (nbt) {
    let [kind, payload] = [2, zlib.deflateSync(nbt)]
    if (payload.length + 5 > 255 * SECTOR) {
      const old = this.sectors(this.slot)?.[4]
      kind = old & 128 ? old : 128 + 2 // The old stub must fit the new sidecar until it is replaced.
      replace(this.sidecar, PACK[kind & 127](nbt))
      payload = Buffer.alloc(0)
    }
    const record = Buffer.concat([Buffer.alloc(4), Buffer.of(kind), payload])
    record.writeInt32BE(payload.length + 1)
    this.save(record)
  }

  // Other chunks are copied as they are, so those that this store cannot read are kept.
  save (record) {
    const header = Buffer.alloc(2 * SECTOR)
    const parts = [header]
    this.file.subarray(SECTOR, 2 * SECTOR).copy(header, SECTOR)
    header.writeUInt32BE(Math.floor(Date.now() / 1000), SECTOR + 4 * this.slot)
    for (let slot = 0, next = 2; slot < 1024; slot++) {
      const own = slot === this.slot ? record : this.sectors(slot)
      if (!own?.length) continue
      const count = Math.ceil(own.length / SECTOR)
      if (count === 255 && own.readInt32BE(0) > own.length) throw new Error('a record is too long to copy')
      header.writeUInt32BE(next * 256 + count, 4 * slot)
      parts.push(own, Buffer.alloc(count * SECTOR - own.length))
      next += count
    }
    replace(this.path, Buffer.concat(parts))
    if (!(record?.[4] & 128)) fs.rmSync(this.sidecar, { force: true })
  }
}

function replace (path, bytes) {
  fs.writeFileSync(path + '.tmp', bytes)
  fs.renameSync(path + '.tmp', path)
}

// The driver itself. This is all that you need to write around your own library.
let folder
function answer (line) {
  const [request, x, z, nbt] = line.split(' ')
  const region = () => new Region(folder, Number(x), Number(z))
  if (request === 'hello') return 'ok write delete kill-safe'
  if (request === 'open') folder = line.slice('open '.length)
  if (request === 'write') region().write(Buffer.from(nbt, 'base64'))
  if (request === 'delete') region().save(null)
  if (request !== 'read') return 'ok' // This store holds nothing back, so flush and close have nothing to do.
  const found = region().read()
  return found ? 'ok ' + found.toString('base64') : 'absent'
}

readline.createInterface({ input: process.stdin }).on('line', line => {
  try {
    console.log(answer(line))
  } catch (refusal) {
    console.log('error ' + String(refusal).replaceAll('\n', ' '))
  }
})
