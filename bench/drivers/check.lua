-- wrk script: POSTs GraphQL bodies and checks every reply. http.mjs runs it; by hand:
--
--   wrk -t1 -c32 -d8s --timeout 30s -s check.lua URL -- BODIES MARKER COUNT SEED [TOKENS]
--
-- BODIES  file of JSON request bodies, one a line, picked at random; {{key}} becomes a fresh UUID
-- MARKER  a good reply has status 200, no "errors" and this text exactly COUNT times
-- SEED    an integer below 2^31; use a new one for each run so that keys do not repeat
-- TOKENS  file of bearer tokens, one a line; shuffled, then used in rotation, so that one
--         diner is not on two connections at once
--
-- The last line printed is JSON.

local threads = {}
local bodies, tokens, marker, count, key_prefix, last_good
local sent = 0
good, bad, first_bad = 0, 0, nil -- global, so that done() can read them

local function read_lines(path)
  local lines = {}
  for line in io.lines(path) do
    if line ~= "" then lines[#lines + 1] = line end
  end
  return lines
end

local function occurrences(text, needle)
  local found, from = 0, 1
  while true do
    local _, last = text:find(needle, from, true)
    if not last then return found end
    found, from = found + 1, last + 1
  end
end

function setup(thread)
  threads[#threads + 1] = thread
  thread:set("thread_number", #threads)
end

function init(args)
  local seed = tonumber(args[4])
  bodies, marker, count = read_lines(args[1]), args[2], tonumber(args[3])
  tokens = args[5] and read_lines(args[5]) or {}
  key_prefix = string.format("%08x-%04x-4000-8000-", seed, thread_number)
  math.randomseed(seed + thread_number)
  for i = #tokens, 2, -1 do
    local j = math.random(i)
    tokens[i], tokens[j] = tokens[j], tokens[i]
  end
end

function request()
  sent = sent + 1
  local headers = { ["Content-Type"] = "application/json" }
  if #tokens > 0 then headers["Authorization"] = "Bearer " .. tokens[sent % #tokens + 1] end
  local body = bodies[math.random(#bodies)]:gsub("{{key}}", key_prefix .. string.format("%012x", sent))
  return wrk.format("POST", nil, headers, body)
end

-- Scanning each copy of a large reply would make wrk, and not the server, the limit.
local function is_good(body)
  return body == last_good or (not body:find('"errors"', 1, true) and occurrences(body, marker) == count)
end

function response(status, _, body)
  if status == 200 and is_good(body) then
    good, reply_bytes, last_good = good + 1, #body, body
  else
    bad, first_bad = bad + 1, first_bad or (status .. " " .. body:sub(1, 500))
  end
end

function done(summary, latency)
  local all_good, all_bad, errors = 0, 0, summary.errors
  for _, thread in ipairs(threads) do
    all_good, all_bad = all_good + thread:get("good"), all_bad + thread:get("bad")
    if thread:get("first_bad") then io.stderr:write("bad reply: ", thread:get("first_bad"), "\n") end
  end
  print(string.format(
    '{"perSecond":%.1f,"p50Ms":%.2f,"p99Ms":%.2f,"successes":%d,"failures":%d,"replyBytes":%d}',
    all_good / summary.duration * 1e6, latency:percentile(50) / 1e3, latency:percentile(99) / 1e3,
    all_good, all_bad + errors.connect + errors.read + errors.write + errors.timeout,
    threads[1]:get("reply_bytes") or 0))
end
