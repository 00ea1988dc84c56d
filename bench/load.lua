-- For wrk. Sends the requests in a file in turn, with a new number in place of each SERIAL__.
local requests, sent, first = {}, 0, 0
unexpected = 0

function init(args)
  wanted, first = tonumber(args[2]), tonumber(args[3])
  for each in io.open(args[1]):read("*a"):gmatch("(.-)\n%-%-next%-%-\n") do
    requests[#requests + 1] = each
  end
end

function request()
  sent = sent + 1
  return (requests[sent % #requests + 1]:gsub("SERIAL__", string.format("%08d", first + sent)))
end

function response(status)
  if status ~= wanted then unexpected = unexpected + 1 end
end

local threads = {}
function setup(thread) threads[#threads + 1] = thread end

function done(summary)
  local errors = summary.errors
  local failed = threads[1]:get("unexpected") + errors.connect + errors.read + errors.write + errors.timeout
  print(summary.requests, summary.duration / 1e6, failed)
end
