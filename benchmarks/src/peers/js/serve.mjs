import { createInterface } from 'node:readline'

// Answers the requests of `conform` from a store whose methods have their names, and take and give Buffers of NBT.
export async function serve (claims, store) {
  const answer = async line => {
    const [request, x, z, nbt] = line.split(' ')
    if (request === 'hello') return 'ok ' + claims
    const result = request === 'open'
      ? await store.open(line.slice('open '.length))
      : await store[request](Number(x), Number(z), nbt && Buffer.from(nbt, 'base64'))
    return request !== 'read' ? 'ok' : result ? 'ok ' + Buffer.from(result).toString('base64') : 'absent'
  }
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(await answer(line).catch(refusal => 'error ' + String(refusal).replaceAll('\n', ' ')))
  }
}
